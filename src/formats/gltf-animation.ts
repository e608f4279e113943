import type { GLTF } from "@gltf-transform/core";
import type { Channel } from "./gltf-channels.ts";

const FLOAT = 5126;

/** A glTF file before it is packed: its JSON, and its one buffer in pieces. */
export interface GltfParts {
  readonly json: GLTF.IGLTF;
  readonly byteLength: number;
  readonly binary: Iterable<Uint8Array>;
}

/**
 * Adds an animation to the end of the buffer. Keys are rounded to single precision a track at a
 * time as they are written: glTF-Transform would hold several copies of them all.
 */
export function withAnimation(scene: GltfParts, channels: readonly Channel[]): GltfParts {
  if (channels.length === 0) return scene;
  const accessors = [...(scene.json.accessors ?? [])];
  const bufferViews = [...(scene.json.bufferViews ?? [])];
  const bufferView = bufferViews.length;
  let byteLength = 0;

  const addAccessor = (numbers: Float64Array, count: number, bounds = {}): number => {
    const type =
      numbers.length === count ? "SCALAR" : numbers.length === 3 * count ? "VEC3" : "VEC4";
    const byteOffset = byteLength;
    byteLength += numbers.length * Float32Array.BYTES_PER_ELEMENT;
    return (
      accessors.push({ bufferView, byteOffset, componentType: FLOAT, type, count, ...bounds }) - 1
    );
  };
  const samplers = channels.map(({ path, interpolation, track: { times, values } }) => {
    const bounds = { min: [Math.fround(times[0])], max: [Math.fround(times[times.length - 1])] };
    const input = addAccessor(times, times.length, bounds);
    const count = path === "weights" ? values.length : times.length;
    return { input, output: addAccessor(values, count), interpolation };
  });
  bufferViews.push({ buffer: 0, byteOffset: scene.byteLength, byteLength });

  const targets = channels.map(({ node, path }, sampler) => ({ sampler, target: { node, path } }));
  const animations = [{ name: "bake", samplers, channels: targets }];
  return {
    json: { ...scene.json, accessors, bufferViews, animations },
    byteLength: scene.byteLength + byteLength,
    binary: binaryWithKeys(scene.binary, channels),
  };
}

function* binaryWithKeys(
  binary: Iterable<Uint8Array>,
  channels: readonly Channel[],
): Generator<Uint8Array> {
  yield* binary;
  for (const { track } of channels) {
    yield new Uint8Array(new Float32Array(track.times).buffer);
    yield new Uint8Array(new Float32Array(track.values).buffer);
  }
}
