import { vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";

/** A flat list: x, y, z, x, y, z and so on. */
export type Points = ArrayLike<number>;

export function pointAt(points: Points, index: number): Vec3 {
  return [points[3 * index], points[3 * index + 1], points[3 * index + 2]];
}

/** The smallest box on the axes that holds the points. */
export function boundsOf(points: Points): { low: Vec3; high: Vec3 } {
  const low: Vec3 = [Infinity, Infinity, Infinity];
  const high: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i++) {
    low[i % 3] = Math.min(low[i % 3], points[i]);
    high[i % 3] = Math.max(high[i % 3], points[i]);
  }
  return { low, high };
}

/** Out of the side from which the corners run anticlockwise, and as long as twice the area. */
export function areaNormal(a: ReadonlyVec3, b: ReadonlyVec3, c: ReadonlyVec3): Vec3 {
  return vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a));
}

/** The `areaNormal` of one of a list of triangles. */
export function normalOf(points: Points, triangles: ArrayLike<number>, triangle: number): Vec3 {
  return areaNormal(
    pointAt(points, triangles[3 * triangle]),
    pointAt(points, triangles[3 * triangle + 1]),
    pointAt(points, triangles[3 * triangle + 2]),
  );
}

/** One triangle's area, and the cotangent of the angle at each of its corners. */
export function measureTriangle(
  points: Points,
  indices: ArrayLike<number>,
  triangle: number,
): { area: number; cotangents: number[] } {
  const corners = [0, 1, 2].map((k) => pointAt(points, indices[3 * triangle + k]));
  const area = vec3.length(areaNormal(corners[0], corners[1], corners[2])) / 2;
  const cotangents = corners.map((corner, k) => {
    const [next, last] = [1, 2].map((step) => vec3.subtract(corners[(k + step) % 3], corner));
    return vec3.dot(next, last) / (2 * area || Infinity);
  });
  return { area, cotangents };
}

/** The first of the points that `measure` rates highest. */
export function farthest(
  points: Points,
  measure: (point: Vec3) => number,
): { index: number; distance: number } {
  let index = 0;
  let distance = -Infinity;
  for (let i = 0; 3 * i < points.length; i++) {
    const rating = measure(pointAt(points, i));
    if (rating > distance) [index, distance] = [i, rating];
  }
  return { index, distance };
}

/** A large tetrahedron among some points, which tells how far they spread in each dimension. */
export interface Spread {
  /** The last lies behind the first three, which run anticlockwise. */
  corners: [number, number, number, number];
  length: number;
  width: number;
  /** At least half of the points' least thickness. */
  thickness: number;
}

export function spreadOf(points: Points): Spread {
  const start = pointAt(points, 0);
  const first = farthest(points, (point) => vec3.distance(point, start));
  const a = pointAt(points, first.index);
  const second = farthest(points, (point) => vec3.distance(point, a));
  const b = pointAt(points, second.index);
  const along = vec3.normalize(vec3.subtract(b, a));
  const third = farthest(points, (point) =>
    vec3.length(vec3.cross(along, vec3.subtract(point, a))),
  );
  const normal = vec3.normalize(areaNormal(a, b, pointAt(points, third.index)));
  const height = (point: Vec3): number => vec3.dot(normal, vec3.subtract(point, a));
  const fourth = farthest(points, (point) => Math.abs(height(point)));
  const isBehind = height(pointAt(points, fourth.index)) < 0;
  const [left, right] = isBehind ? [second, third] : [third, second];
  return {
    corners: [first.index, left.index, right.index, fourth.index],
    length: second.distance,
    width: third.distance,
    thickness: fourth.distance,
  };
}
