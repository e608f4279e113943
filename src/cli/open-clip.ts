import type { Command } from "commander";
import { type AnimationFile, readAnimation } from "../formats/animation-file.ts";
import { printable } from "../formats/printable.ts";
import { type BodyOptions, readBoneMap } from "../motion/body/index.ts";
import { formatPath, InputError } from "../schema/input-error.ts";
import type { ClipFlags } from "./clip-flags.ts";
import { readBytes, readText } from "../disk/read-text.ts";

/** The library's options. The choice of animation is not among them. */
export async function optionsOf<Flags extends ClipFlags>({
  animation,
  boneMap,
  prop,
  ...rest
}: Flags): Promise<Omit<Flags, keyof ClipFlags> & Pick<BodyOptions, "boneMap" | "props">> {
  const map = boneMap === undefined ? undefined : readBoneMap(await readText(boneMap), boneMap);
  return { ...rest, boneMap: map, props: prop };
}

/** `fps` is the rate at which a file that is keyed in seconds is sampled. */
export async function openClip(file: string, fps?: number): Promise<AnimationFile> {
  return readAnimation(await readBytes(file), { file, read: readBytes, fps });
}

export function warn(file: string, warnings: readonly string[]): void {
  for (const warning of warnings) {
    const placed = warning.startsWith(file) ? warning : `${file}  ${warning}`;
    console.error(`Warning: ${printable(placed)}`);
  }
}

/** The library names options and knows no file, and the user typed flags and a file's name. */
export function blameFlag(error: unknown, { options }: Command, file?: string): unknown {
  if (!(error instanceof InputError)) return error;
  const { path, place = file } = error;
  const flagOf = (key: unknown): string | undefined =>
    options.find((option) => option.attributeName() === (key === "props" ? "prop" : key))?.long;
  const reason = error.reason.replace(
    /(?<=\b(?:[Gg]ive|with|or|and) )"(\w+)"/g,
    (quoted, key) => flagOf(key) ?? quoted,
  );
  const flag = flagOf(path[0]);
  if (flag === undefined) return new InputError(path, reason, place);
  const within = formatPath(path.slice(1).filter((key) => typeof key === "string"));
  return new InputError([], `${`${flag} ${within}`.trim()}: ${reason}`, place);
}
