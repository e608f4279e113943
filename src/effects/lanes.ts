// In the kernel's blocks, a number takes four words, one for each of four items.
import type { ReadonlyQuat, ReadonlyVec3, Vec3 } from "../math/index.ts";

/** The word of item `index` in the first field, in blocks of `words` that lie from `base` on. */
export function laneOf(base: number, words: number, index: number): number {
  return base + (index >> 2) * words + (index & 3);
}

export function readLane(floats: Float32Array, at: number): Vec3 {
  return [floats[at], floats[at + 4], floats[at + 8]];
}

export function writeLane(floats: Float32Array, at: number, vector: readonly number[]): void {
  floats[at] = vector[0];
  floats[at + 4] = vector[1];
  floats[at + 8] = vector[2];
}

export function writeRotationLane(floats: Float32Array, at: number, rotation: ReadonlyQuat): void {
  writeLane(floats, at, rotation);
  floats[at + 12] = rotation[3];
}

export function readVector(floats: Float32Array, at: number): ReadonlyVec3 {
  return [floats[at], floats[at + 1], floats[at + 2]];
}
