import { inBlocks } from "../../formats/blocks.ts";
import { pathBeside, type ReadFile, readBytes } from "../../formats/paths.ts";
import { InputError, type Path } from "../../schema/index.ts";
import { PICTURE_FILE } from "../../schema/swarm-drawing.ts";
import type { Places } from "../places.ts";

interface SpriteUse {
  readonly drawing: { sprite: string };
  readonly path: Path;
}

/** Every billboard that names a file or an address, in a scene that has not been checked yet. */
export function findSprites(entry: unknown, path: Path = [], visited = new Set()): SpriteUse[] {
  if (typeof entry !== "object" || entry === null || visited.has(entry)) return [];
  if (ArrayBuffer.isView(entry) || path.at(-1) === "state" || path.at(-1) === "shape") return [];
  visited.add(entry);
  if (path.at(-1) === "draw" && "sprite" in entry && typeof entry.sprite === "string") {
    const { sprite } = entry;
    const isOutside = PICTURE_FILE.test(sprite) || /^(https?|blob):/i.test(sprite);
    if (!isOutside || /^data:/i.test(sprite)) return [];
    return [{ drawing: entry as SpriteUse["drawing"], path: [...path, "sprite"] }];
  }
  return Object.entries(entry).flatMap(([key, inner]) =>
    findSprites(inner, [...path, Array.isArray(entry) ? Number(key) : key], visited),
  );
}

/** Puts each picture in place of its name, so that drawing the scene fetches nothing. */
export async function embedSprites(definition: unknown, source: Places, read: ReadFile) {
  for (const { drawing, path } of findSprites(definition)) {
    try {
      const bytes = await readBytes(pathBeside(source.file, drawing.sprite), read);
      const text = Array.from(inBlocks([bytes], 1 << 15), (block) =>
        String.fromCharCode(...block),
      ).join("");
      // Browsers know the other kinds by their first bytes.
      const kind = /\.svg$/i.test(drawing.sprite) ? "svg+xml" : "png";
      drawing.sprite = `data:image/${kind};base64,${btoa(text)}`;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(path, `${error.place}: ${error.reason}`, source.placeOf(path));
    }
  }
}
