import type { Quat, ReadonlyQuat, ReadonlyVec3, Vec3 } from "../../math/index.ts";

export function vectorAt(series: ArrayLike<number>, frame: number): Vec3 {
  return [series[3 * frame], series[3 * frame + 1], series[3 * frame + 2]];
}

export function rotationAt(series: ArrayLike<number>, frame: number): Quat {
  const at = 4 * frame;
  return [series[at], series[at + 1], series[at + 2], series[at + 3]];
}

export function setVector(series: Float64Array, frame: number, vector: ReadonlyVec3): void {
  for (let i = 0; i < 3; i++) series[3 * frame + i] = vector[i];
}

export function setRotation(series: Float64Array, frame: number, rotation: ReadonlyQuat): void {
  for (let i = 0; i < 4; i++) series[4 * frame + i] = rotation[i];
}
