import type { Sphere } from "three";
import { POSE_SIZE } from "../../simulation/simulation.ts";

/** Fits a sphere round the objects at `indices`, of which each reaches so far from its origin. */
export function enclose(
  sphere: Sphere,
  poses: Float64Array,
  indices: readonly number[],
  reaches: readonly number[],
): void {
  let lowX = Infinity;
  let lowY = Infinity;
  let lowZ = Infinity;
  let highX = -Infinity;
  let highY = -Infinity;
  let highZ = -Infinity;
  let reach = 0;
  for (let slot = 0; slot < indices.length; slot++) {
    const at = indices[slot] * POSE_SIZE;
    if (poses[at] < lowX) lowX = poses[at];
    if (poses[at] > highX) highX = poses[at];
    if (poses[at + 1] < lowY) lowY = poses[at + 1];
    if (poses[at + 1] > highY) highY = poses[at + 1];
    if (poses[at + 2] < lowZ) lowZ = poses[at + 2];
    if (poses[at + 2] > highZ) highZ = poses[at + 2];
    for (let scale = at + 7; scale < at + POSE_SIZE; scale++) {
      const scaled = reaches[slot] * Math.abs(poses[scale]);
      if (scaled > reach) reach = scaled;
    }
  }
  sphere.center.x = (lowX + highX) / 2;
  sphere.center.y = (lowY + highY) / 2;
  sphere.center.z = (lowZ + highZ) / 2;
  const diagonal = Math.sqrt((highX - lowX) ** 2 + (highY - lowY) ** 2 + (highZ - lowZ) ** 2);
  sphere.radius = diagonal / 2 + reach;
}
