import { type AnimationFile, readAnimation } from "../formats/animation-file.ts";
import { type BodyOptions, parseBoneMap } from "../motion/body/index.ts";
import type { ClipFlags } from "./clip-flags.ts";
import { readBytes, readText } from "../disk/read-text.ts";

/** The library's options. The choice of animation is not among them. */
export async function optionsOf<Flags extends ClipFlags>({
  animation,
  boneMap,
  prop,
  ...rest
}: Flags): Promise<Omit<Flags, keyof ClipFlags> & Pick<BodyOptions, "boneMap" | "props">> {
  const map =
    boneMap === undefined ? undefined : parseBoneMap(await readText(boneMap), { file: boneMap });
  return { ...rest, boneMap: map, props: prop };
}

/** `fps` is the rate at which a file that is keyed in seconds is sampled. */
export async function openClip(file: string, fps?: number): Promise<AnimationFile> {
  return readAnimation(await readBytes(file), { file, read: readBytes, fps });
}
