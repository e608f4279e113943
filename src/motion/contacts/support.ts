import { TOUCH } from "../thresholds.ts";
import type { Trace } from "./trace.ts";

type Point = readonly [x: number, z: number];

/** The outline, seen from above, of all that touches on a frame of the trace: x, z pairs. */
export function supportAt({ limbs, size }: Trace, f: number): number[] {
  const points: Point[] = [];
  for (const { touching, paths, points: sources, low, kind } of limbs) {
    if (!touching[f]) continue;
    paths.forEach(([x, y, z], index) => {
      // A raised heel bears nothing.
      if (kind === "foot" && y[f] > low[f] + TOUCH.unevenness * size) return;
      const radius = Math.max(TOUCH.halfWidth * size, kind === "body" ? sources[index].radius : 0);
      for (const [dx, dz] of OCTAGON) points.push([x[f] + radius * dx, z[f] + radius * dz]);
    });
  }
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...chain(points), ...chain(points.reverse())].flat();
}

const OCTAGON = Array.from({ length: 8 }, (_, i): Point => {
  return [Math.cos((i * Math.PI) / 4), Math.sin((i * Math.PI) / 4)];
});

/** Half of the convex hull of sorted points, by Andrew's monotone chain. */
function chain(points: readonly Point[]): Point[] {
  const hull: Point[] = [];
  for (const point of points) {
    while (hull.length > 1 && turn(hull[hull.length - 2], hull[hull.length - 1], point) <= 0) {
      hull.pop();
    }
    hull.push(point);
  }
  return hull.slice(0, -1);
}

function turn(a: Point, b: Point, c: Point): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** How far a point is outside a support polygon: 0 inside it. */
export function distanceOutside(polygon: readonly number[], point: Point): number {
  let [nearest, isInside] = [Infinity, true];
  for (let i = 0; i < polygon.length; i += 2) {
    const next = (i + 2) % polygon.length;
    const a: Point = [polygon[i], polygon[i + 1]];
    const b: Point = [polygon[next], polygon[next + 1]];
    if (turn(a, b, point) < 0) isInside = false;
    const [ex, ez, px, pz] = [b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]];
    const along = Math.min(Math.max((px * ex + pz * ez) / (ex * ex + ez * ez), 0), 1);
    nearest = Math.min(nearest, Math.hypot(px - along * ex, pz - along * ez));
  }
  return isInside ? 0 : nearest;
}
