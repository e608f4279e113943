import { areaNormal, pointAt, type Points } from "../../geometry/points.ts";
import { clamp, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";

const LEAF = 2;

interface Branch {
  readonly low: Vec3;
  readonly high: Vec3;
  /** Two branches, or else its triangles. */
  readonly halves?: readonly [Branch, Branch];
  readonly triangles: Uint32Array;
}

export interface Nearest {
  point: Vec3;
  distance: number;
  triangle: number;
}

function nearestOnTriangle(point: ReadonlyVec3, corners: readonly Vec3[]): Vec3 {
  const normal = areaNormal(corners[0], corners[1], corners[2]);
  let nearest: Vec3 | undefined;
  for (let i = 0; i < 3; i++) {
    const edge = vec3.subtract(corners[(i + 1) % 3], corners[i]);
    const offset = vec3.subtract(point, corners[i]);
    if (vec3.dot(vec3.cross(edge, offset), normal) > 0) continue;
    const share = clamp(vec3.dot(offset, edge) / vec3.dot(edge, edge), 0, 1);
    const onEdge = vec3.addScaled(corners[i], edge, share);
    if (!nearest || vec3.distance(point, onEdge) < vec3.distance(point, nearest)) nearest = onEdge;
  }
  return nearest ?? vec3.subtract(point, vec3.project(vec3.subtract(point, corners[0]), normal));
}

function gapTo({ low, high }: Branch, point: ReadonlyVec3): number {
  const gap = (axis: number): number =>
    Math.max(low[axis] - point[axis], point[axis] - high[axis], 0);
  return vec3.length([gap(0), gap(1), gap(2)]);
}

/** Finds where points lie against a closed surface that faces outward. */
export class SurfaceTree {
  readonly #points: Points;
  readonly #indices: ArrayLike<number>;
  readonly #root: Branch;

  constructor(points: Points, indices: ArrayLike<number>) {
    this.#points = points;
    this.#indices = indices;
    this.#root = this.#build(new Uint32Array(indices.length / 3).map((_, triangle) => triangle));
  }

  #cornersOf(triangle: number): Vec3[] {
    const points = this.#points;
    const indices = this.#indices;
    const at = 3 * triangle;
    return [
      pointAt(points, indices[at]),
      pointAt(points, indices[at + 1]),
      pointAt(points, indices[at + 2]),
    ];
  }

  nearest(point: ReadonlyVec3): Nearest {
    let best: Nearest = { point: [...point], distance: Infinity, triangle: 0 };
    const search = (branch: Branch): void => {
      if (branch.halves) {
        const [first, second] = branch.halves;
        const firstGap = gapTo(first, point);
        const secondGap = gapTo(second, point);
        if (Math.min(firstGap, secondGap) < best.distance)
          search(firstGap <= secondGap ? first : second);
        if (Math.max(firstGap, secondGap) < best.distance)
          search(firstGap <= secondGap ? second : first);
        return;
      }
      for (const triangle of branch.triangles) {
        const found = nearestOnTriangle(point, this.#cornersOf(triangle));
        const distance = vec3.distance(found, point);
        if (distance < best.distance) best = { point: found, distance, triangle };
      }
    };
    search(this.#root);
    return best;
  }

  /** Whether a ray along X leaves more often than it enters, or less: parts may overlap. */
  contains([x, y, z]: ReadonlyVec3): boolean {
    const { low, high } = this.#root;
    // Off the planes of symmetry, where the ray would run into edges.
    const nudge = 1e-7 * vec3.distance(low, high);
    return this.#exits(this.#root, [x, y + nudge, z + Math.LN2 * nudge]) !== 0;
  }

  #exits({ low, high, halves, triangles }: Branch, from: ReadonlyVec3): number {
    if (from[0] > high[0] || from[1] < low[1] || from[1] > high[1]) return 0;
    if (from[2] < low[2] || from[2] > high[2]) return 0;
    if (halves) return this.#exits(halves[0], from) + this.#exits(halves[1], from);
    let exits = 0;
    for (const triangle of triangles) {
      const [a, b, c] = this.#cornersOf(triangle).map((corner) => vec3.subtract(corner, from));
      const sides = [vec3.cross(b, c), vec3.cross(c, a), vec3.cross(a, b)];
      const facing = Math.sign(vec3.dot(a, sides[0]));
      if (sides.every(([alongX]) => alongX * facing > 0)) exits += facing;
    }
    return exits;
  }

  #build(triangles: Uint32Array): Branch {
    const low: Vec3 = [Infinity, Infinity, Infinity];
    const high: Vec3 = [-Infinity, -Infinity, -Infinity];
    const coordinate = (triangle: number, corner: number, axis: number): number =>
      this.#points[3 * this.#indices[3 * triangle + corner] + axis];
    for (const triangle of triangles) {
      for (let i = 0; i < 9; i++) {
        const value = coordinate(triangle, Math.floor(i / 3), i % 3);
        low[i % 3] = Math.min(low[i % 3], value);
        high[i % 3] = Math.max(high[i % 3], value);
      }
    }
    if (triangles.length <= LEAF) return { low, high, triangles };
    const size = vec3.subtract(high, low);
    const axis = size.indexOf(Math.max(...size));
    let split = 0;
    triangles.forEach((triangle, i) => {
      const sum =
        coordinate(triangle, 0, axis) +
        coordinate(triangle, 1, axis) +
        coordinate(triangle, 2, axis);
      if (sum / 3 >= low[axis] + size[axis] / 2) return;
      triangles[i] = triangles[split];
      triangles[split++] = triangle;
    });
    if (split === 0 || split === triangles.length) split = triangles.length >> 1;
    const halves = [
      this.#build(triangles.subarray(0, split)),
      this.#build(triangles.subarray(split)),
    ] as const;
    return { low, high, halves, triangles };
  }
}
