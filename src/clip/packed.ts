import type { Quat, Vec3 } from "../math/index.ts";
import type { Pose } from "./clip.ts";

export function vec3At(numbers: Float64Array, offset: number): Vec3 {
  return [numbers[offset], numbers[offset + 1], numbers[offset + 2]];
}

export function quatAt(numbers: Float64Array, offset: number): Quat {
  return [numbers[offset], numbers[offset + 1], numbers[offset + 2], numbers[offset + 3]];
}

/** Reads a position, a rotation and a scale that lie one after another. */
export function poseAt(numbers: Float64Array, offset: number): Pose {
  return {
    position: vec3At(numbers, offset),
    rotation: quatAt(numbers, offset + 3),
    scale: vec3At(numbers, offset + 7),
  };
}

export function sameNumbers(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
