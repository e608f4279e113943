import type { Clip } from "../clip/index.ts";
import { InputError } from "../schema/index.ts";
import { inBlocks } from "./blocks.ts";
import { type GltfParts, withAnimation } from "./gltf-animation.ts";
import { channelsOf } from "./gltf-channels.ts";

/** A multiple of 3, so that the blocks' base64 joins up, and few enough to pass as arguments. */
const BLOCK_SIZE = 3 << 14;

const GLB = { magic: 0x46546c67, version: 2, jsonChunk: 0x4e4f534a, binaryChunk: 0x004e4942 };
const GLB_HEADER_SIZE = 12;
const CHUNK_HEADER_SIZE = 8;
const LARGEST_GLB = 0xffffffff;

const encoder = new TextEncoder();

/**
 * A clip as a binary glTF file, in chunks.
 *
 * @example
 * await writeFile("shot.glb", encodeGlb(clip));
 */
export async function* encodeGlb(clip: Clip): AsyncGenerator<Uint8Array> {
  const { json, byteLength, binary } = await partsOf(clip);
  const buffers = byteLength > 0 ? [{ byteLength }] : undefined;
  const text = encoder.encode(JSON.stringify({ ...json, buffers }));
  const padding = encoder.encode(" ".repeat(-text.length & 3));
  const textLength = text.length + padding.length;
  const binaryLength = buffers ? CHUNK_HEADER_SIZE + byteLength : 0;
  const fileLength = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE + textLength + binaryLength;
  if (fileLength > LARGEST_GLB) {
    const advice = "Shorten the clip, or raise the tolerance.";
    throw new InputError([], `the keys need more than the 4 GiB that a .glb can hold. ${advice}`);
  }
  yield words(GLB.magic, GLB.version, fileLength, textLength, GLB.jsonChunk);
  yield* [text, padding];
  if (!buffers) return;
  yield words(byteLength, GLB.binaryChunk);
  yield* inBlocks(binary, BLOCK_SIZE);
}

/**
 * A clip as a glTF text file that needs no other file beside it, in chunks.
 *
 * @example
 * await writeFile("shot.gltf", encodeGltf(clip));
 */
export async function* encodeGltf(clip: Clip): AsyncGenerator<Uint8Array> {
  const { json, byteLength, binary } = await partsOf(clip);
  const text = JSON.stringify({ ...json, buffers: undefined }, null, 1);
  if (byteLength === 0) return yield encoder.encode(`${text}\n`);
  // The buffer comes last and is never one string: it can be longer than a string may be.
  const uri = "data:application/octet-stream;base64,";
  yield encoder.encode(text.slice(0, -"\n}".length));
  yield encoder.encode(`,\n "buffers": [{ "byteLength": ${byteLength}, "uri": "${uri}`);
  for (const block of inBlocks(binary, BLOCK_SIZE)) {
    yield encoder.encode(btoa(Reflect.apply(String.fromCharCode, null, block)));
  }
  yield encoder.encode('" }]\n}\n');
}

async function partsOf(clip: Clip): Promise<GltfParts> {
  // Loaded on first use, so that a page that only plays scenes does not carry the glTF library.
  const { sceneParts } = await import("./gltf-scene.ts");
  return withAnimation(await sceneParts(clip), channelsOf(clip));
}

function words(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer);
}
