import { pointAt } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import type { ClosedMesh } from "../mesh/closed.ts";
import { Grid } from "./grid.ts";

/** Points all over a surface, about `pitch` apart, however large or small its triangles are. */
export function sampleSurface({ points, triangles }: ClosedMesh, pitch: number): Vec3[] {
  const grid = new Grid(points, pitch);
  const middle = grid.positionOf(vec3.scale(grid.counts, 0.5));
  const samples = new Map<number, Vec3>();
  // Of those in one cell, the outermost is the likeliest to be a corner.
  const offer = (point: Vec3): void => {
    const key = grid.keyOf(grid.cellAt(point));
    const rival = samples.get(key);
    if (!rival || vec3.distance(point, middle) > vec3.distance(rival, middle))
      samples.set(key, point);
  };
  for (let i = 0; 3 * i < points.length; i++) offer(pointAt(points, i));
  for (let at = 0; at < triangles.length; at += 3) {
    const corners = [0, 1, 2].map((k) => pointAt(points, triangles[at + k]));
    const sides = corners.map((_, k) => vec3.distance(corners[(k + 1) % 3], corners[(k + 2) % 3]));
    const rows = Math.ceil(Math.max(...sides) / pitch);
    const apex = sides.indexOf(Math.min(...sides));
    for (let row = 1; rows > 1 && row <= rows; row++) {
      const [left, right] = [1, 2].map((k) =>
        vec3.lerp(corners[apex], corners[(apex + k) % 3], row / rows),
      );
      const steps = Math.ceil(vec3.distance(left, right) / pitch);
      for (let step = 0; step <= steps; step++) offer(vec3.lerp(left, right, step / steps));
    }
  }
  return [...samples.values()];
}
