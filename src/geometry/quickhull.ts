// Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Which faces a point sees is decided exactly, so
// the result is closed and convex however nearly the points coincide or line up.

import { vec3, type Vec3 } from "../math/index.ts";
import { areaNormal, pointAt, type Points, type Spread } from "./points.ts";

export interface Facet {
  /** Indices of points, anticlockwise from outside. */
  readonly corners: readonly [number, number, number];
  /** Across the edge from each corner to the next. */
  readonly neighbors: Facet[];
  readonly normal: Vec3;
  readonly area: number;
}

interface OpenFacet extends Facet {
  readonly neighbors: OpenFacet[];
  readonly offset: number;
  /** The points that are still to be enclosed, and the highest of them. */
  readonly outside: number[];
  peak: number;
  peakHeight: number;
}

/** Points are rounded to whole numbers, with this many to the hull's length. */
const GRID = 2 ** 44;
/** Above the rounding error of a triple product of such numbers. */
const DOUBT = GRID * GRID * GRID * 2 ** -44;

function isAbove(grid: Points, { corners }: Facet, index: number): boolean {
  const origin = pointAt(grid, corners[0]);
  const edges = [corners[1], corners[2], index].map((i) => vec3.subtract(pointAt(grid, i), origin));
  const volume = vec3.dot(vec3.cross(edges[0], edges[1]), edges[2]);
  if (Math.abs(volume) > DOUBT) return volume > 0;
  const [u, v, w] = edges.map((edge) => edge.map(BigInt));
  const term = (i: number, j: number, k: number): bigint => (u[j] * v[k] - u[k] * v[j]) * w[i];
  return term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) > 0n;
}

function makeFacet(grid: Points, corners: Facet["corners"]): OpenFacet {
  const [a, b, c] = corners.map((corner) => pointAt(grid, corner));
  const doubleArea = areaNormal(a, b, c);
  const normal = vec3.normalize(doubleArea);
  const [area, offset] = [vec3.length(doubleArea) / 2, vec3.dot(normal, a)];
  return { corners, neighbors: [], normal, area, offset, outside: [], peak: -1, peakHeight: 0 };
}

/** Joins the facets along the edges that they share. */
function link(facets: readonly OpenFacet[]): void {
  const owners = new Map<string, OpenFacet>();
  for (const facet of facets) {
    facet.corners.forEach((from, e) => owners.set(`${from} ${facet.corners[(e + 1) % 3]}`, facet));
  }
  for (const { corners, neighbors } of facets) {
    corners.forEach((from, e) => {
      neighbors[e] = owners.get(`${corners[(e + 1) % 3]} ${from}`) ?? neighbors[e];
    });
  }
}

/** Gives a point to the facet that it stands highest over, if that is by more than `slack`. */
function assign(grid: Points, index: number, facets: readonly OpenFacet[], slack: number): void {
  const point = pointAt(grid, index);
  let owner: OpenFacet | undefined;
  let highest = slack;
  for (const facet of facets) {
    const height = vec3.dot(facet.normal, point) - facet.offset;
    if (height <= highest) continue;
    owner = facet;
    highest = height;
  }
  if (!owner) return;
  owner.outside.push(index);
  if (highest <= owner.peakHeight) return;
  owner.peak = index;
  owner.peakHeight = highest;
}

/** Facets from `apex` to the rim of those that it sees. */
function buildCone(grid: Points, apex: number, seen: ReadonlySet<OpenFacet>): OpenFacet[] {
  const cone: OpenFacet[] = [];
  for (const old of seen) {
    old.neighbors.forEach((beyond, e) => {
      if (seen.has(beyond)) return;
      const [from, to] = [old.corners[e], old.corners[(e + 1) % 3]];
      const facet = makeFacet(grid, [from, to, apex]);
      facet.neighbors[0] = beyond;
      beyond.neighbors[beyond.corners.indexOf(to)] = facet;
      cone.push(facet);
    });
  }
  link(cone);
  return cone;
}

/** The hull as triangles. It takes in the farthest point until it has `limit` or the rest are within `slack`. */
export function quickhull(points: Points, spread: Spread, slack: number, limit: number): Facet[] {
  const [a, b, c, d] = spread.corners;
  const scale = GRID / spread.length;
  const grid = new Float64Array(points.length);
  for (let i = 0; i < grid.length; i++) {
    grid[i] = Math.round((points[i] - points[3 * a + (i % 3)]) * scale);
  }
  const sides = [[a, b, c] as const, [b, a, d] as const, [c, b, d] as const, [a, c, d] as const];
  let facets = sides.map((corners) => makeFacet(grid, corners));
  link(facets);
  for (let i = 0; 3 * i < grid.length; i++) assign(grid, i, facets, slack * scale);

  // A closed surface of triangles has two for each vertex, less four.
  while (facets.length < 2 * limit - 4) {
    const base = facets.reduce((best, next) => (next.peakHeight > best.peakHeight ? next : best));
    if (base.peakHeight === 0) break;
    if (!isAbove(grid, base, base.peak)) {
      base.peakHeight = 0;
      continue;
    }
    const seen = new Set([base]);
    for (const { neighbors } of seen) {
      for (const next of neighbors) {
        if (!seen.has(next) && isAbove(grid, next, base.peak)) seen.add(next);
      }
    }
    const cone = buildCone(grid, base.peak, seen);
    for (const { outside } of seen) {
      for (const index of outside) {
        if (index !== base.peak) assign(grid, index, cone, slack * scale);
      }
    }
    facets = facets.filter((facet) => !seen.has(facet)).concat(cone);
  }
  return facets;
}
