// The two ways to store a glTF's JSON and its first buffer in one file.

import { InputError } from "../schema/input-error.ts";
import { inBlocks } from "./blocks.ts";
import type { GltfParts } from "./gltf-animation.ts";

/** A multiple of 3, so that the blocks' base64 joins up, and few enough to pass as arguments. */
const BLOCK_SIZE = 3 << 14;

export const GLB = {
  magic: 0x46546c67,
  version: 2,
  jsonChunk: 0x4e4f534a,
  binaryChunk: 0x004e4942,
};
const GLB_HEADER_SIZE = 12;
const CHUNK_HEADER_SIZE = 8;
const LARGEST_GLB = 0xffffffff;

const encoder = new TextEncoder();

export function* glbChunks({ json, byteLength, binary }: GltfParts): Generator<Uint8Array> {
  const [first, ...others] = json.buffers ?? [];
  const buffers = byteLength > 0 ? [{ ...first, byteLength }, ...others] : undefined;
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

export function* gltfChunks({ json, byteLength, binary }: GltfParts): Generator<Uint8Array> {
  const text = JSON.stringify({ ...json, buffers: undefined }, null, 1);
  if (byteLength === 0) return yield encoder.encode(`${text}\n`);
  // The buffer comes last and is never one string: it can be longer than a string may be.
  const uri = "data:application/octet-stream;base64,";
  yield encoder.encode(text.slice(0, -"\n}".length));
  const [first, ...others] = json.buffers ?? [];
  const opening = JSON.stringify({ ...first, byteLength }).slice(0, -"}".length);
  yield encoder.encode(`,\n "buffers": [${opening},"uri":"${uri}`);
  for (const block of inBlocks(binary, BLOCK_SIZE)) {
    yield encoder.encode(btoa(Reflect.apply(String.fromCharCode, null, block)));
  }
  const rest = others.map((buffer) => `,${JSON.stringify(buffer)}`).join("");
  yield encoder.encode(`"}${rest}]\n}\n`);
}

function words(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer);
}
