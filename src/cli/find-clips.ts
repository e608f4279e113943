import { statSync } from "node:fs";
import { readdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import { ANIMATION_FORMATS } from "../formats/animation-codec.ts";
import type { FileFailure } from "../formats/reports/file-report.ts";
import { fileError, onFile } from "../disk/file-error.ts";

export const CLIP_EXTENSIONS = [...ANIMATION_FORMATS, "vrm", "vrma"].map((format) => `.${format}`);

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it as a file will give the cause.
    return false;
  }
}

/** The files that are named, and the clips at any depth in the folders that are, each once. */
export async function findClips(paths: readonly string[]): Promise<(string | FileFailure)[]> {
  const found: (string | FileFailure)[] = [];
  const seen = new Set<string>();
  const { compare } = new Intl.Collator("en", { numeric: true });

  async function visit(path: string, named: boolean): Promise<void> {
    const folder = isFolder(path);
    if (!folder && !named && !CLIP_EXTENSIONS.some((end) => path.toLowerCase().endsWith(end)))
      return;
    // Links can lead to one place twice, or in a circle.
    const real = await realpath(path).catch(() => path);
    if (seen.has(real)) return;
    seen.add(real);
    if (!folder) return void found.push(path);
    const names = await onFile(path, "read", () => readdir(path)).catch(({ message }: Error) => {
      found.push({ file: path, error: message });
      return [];
    });
    // Hidden entries are tools' own, such as the "._jump.bvh" that macOS puts beside a file.
    const visible = names.filter((name) => !name.startsWith("."));
    for (const name of visible.sort(compare)) await visit(join(path, name), false);
  }

  for (const path of paths) await visit(path, true);
  if (found.length > 0) return found;
  throw fileError(
    paths.join(", "),
    `there is no clip here: no ${CLIP_EXTENSIONS.join(", ")} file.`,
  );
}
