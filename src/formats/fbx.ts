import type { Clip } from "../clip/index.ts";

/**
 * A clip as a binary FBX file, in chunks. A mesh with morph targets keeps its first shape.
 *
 * @example
 * await writeFile("shot.fbx", encodeFbx(clip));
 */
export async function* encodeFbx(clip: Clip): AsyncIterable<Uint8Array> {
  // Loaded on first use, so that a page that only plays scenes does not carry it.
  yield (await import("./fbx/encode-clip.ts")).encodeClip(clip);
}
