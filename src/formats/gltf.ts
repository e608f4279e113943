import type { Clip } from "../clip/index.ts";
import { type GltfParts, withAnimation } from "./gltf-animation.ts";
import { channelsOf } from "./gltf-channels.ts";
import { glbChunks, gltfChunks } from "./gltf-container.ts";

/**
 * A clip as a binary glTF file, in chunks.
 *
 * @example
 * await writeFile("shot.glb", encodeGlb(clip));
 */
export async function* encodeGlb(clip: Clip): AsyncIterable<Uint8Array> {
  yield* glbChunks(await partsOf(clip));
}

/**
 * A clip as a glTF text file that needs no other file beside it, in chunks.
 *
 * @example
 * await writeFile("shot.gltf", encodeGltf(clip));
 */
export async function* encodeGltf(clip: Clip): AsyncIterable<Uint8Array> {
  yield* gltfChunks(await partsOf(clip));
}

async function partsOf(clip: Clip): Promise<GltfParts> {
  // Loaded on first use, so that a page that only plays scenes does not carry the glTF library.
  const { sceneParts } = await import("./gltf-scene.ts");
  return withAnimation(await sceneParts(clip), channelsOf(clip));
}
