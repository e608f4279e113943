import type { Quat, Vec3 } from "../../math/index.ts";

export function vectorAt(series: ArrayLike<number>, frame: number): Vec3 {
  return [series[3 * frame], series[3 * frame + 1], series[3 * frame + 2]];
}

export function rotationAt(series: ArrayLike<number>, frame: number): Quat {
  const at = 4 * frame;
  return [series[at], series[at + 1], series[at + 2], series[at + 3]];
}
