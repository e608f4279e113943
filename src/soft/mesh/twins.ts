import { pointAt, type Points } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";

/** Along no axis or diagonal, so that the points of a grid are spread out along it. */
const SKEW = vec3.normalize([1, Math.SQRT2 * Math.LN2, Math.PI / 5]);

/**
 * For each point, the one that stands for all within `tolerance` of it. A sweep finds them:
 * rounding to a grid would part two that lie either side of a cell's wall.
 */
export function findTwins(points: Points, tolerance: number): Uint32Array {
  const twins = new Uint32Array(points.length / 3).map((_, index) => index);
  const heights = Float64Array.from(twins, (index) => vec3.dot(pointAt(points, index), SKEW));
  const kept: number[] = [];
  let oldest = 0;
  for (const index of twins.toSorted((a, b) => heights[a] - heights[b] || a - b)) {
    while (oldest < kept.length && heights[kept[oldest]] < heights[index] - tolerance) oldest++;
    const point = pointAt(points, index);
    let at = oldest;
    while (at < kept.length && vec3.distance(pointAt(points, kept[at]), point) > tolerance) at++;
    if (at === kept.length) kept.push(index);
    twins[index] = kept[at];
  }
  return twins;
}
