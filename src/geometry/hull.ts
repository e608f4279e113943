import { vec3, type Vec3 } from "../math/index.ts";
import { areaNormal, pointAt, type Points, spreadOf } from "./points.ts";
import { type Facet, quickhull } from "./quickhull.ts";

export interface HullFace {
  /** Of unit length, outward. */
  normal: Vec3;
  /** No vertex lies farther along the normal. */
  offset: number;
  /** Indices of vertices: a convex polygon, anticlockwise from outside. */
  corners: number[];
}

export interface Hull {
  vertices: Vec3[];
  faces: HullFace[];
}

const MAX_HULL_VERTICES = 256;

/** How far from flat a face may be: above the rounding of model files, and far below the thickness. */
const FLATNESS = { ofLength: 1e-5, ofThickness: 1e-3 };

/** Whether a facet lies in the plane of `seed`. */
type Coplanar = (seed: Facet, facet: Facet) => boolean;

function coplanarWithin(points: Points, tolerance: number): Coplanar {
  return ({ normal, corners: [first] }, facet) => {
    const origin = pointAt(points, first);
    const isNear = (corner: number): boolean =>
      Math.abs(vec3.dot(normal, vec3.subtract(pointAt(points, corner), origin))) <= tolerance;
    return vec3.dot(normal, facet.normal) > 0 && facet.corners.every(isNear);
  };
}

/** The vertices where three planes or more meet. The others lie within a face or along an edge. */
function trueCorners(facets: readonly Facet[], isCoplanar: Coplanar): number[] {
  const free = new Set(facets);
  const planes = new Map<number, number>();
  for (const seed of free) {
    free.delete(seed);
    const patch = [seed];
    for (const { neighbors } of patch) {
      patch.push(...neighbors.filter((next) => isCoplanar(seed, next) && free.delete(next)));
    }
    for (const corner of new Set(patch.flatMap(({ corners }) => corners))) {
      planes.set(corner, (planes.get(corner) ?? 0) + 1);
    }
  }
  return [...planes.keys()].filter((corner) => planes.get(corner)! >= 3).sort((a, b) => a - b);
}

/** Joins facets into polygons, for as long as these stay flat and convex. */
function mergeFacets(points: Points, facets: readonly Facet[], isCoplanar: Coplanar): number[][] {
  const free = new Set(facets);
  const polygons: number[][] = [];
  for (const seed of free) {
    free.delete(seed);
    const corners = [...seed.corners];
    const across = [...seed.neighbors];
    const turnsLeft = (...path: number[]): boolean => {
      const [a, b, c] = path.map((corner) => pointAt(points, corner));
      return vec3.dot(seed.normal, areaNormal(a, b, c)) > 0;
    };
    for (let e = 0; e < corners.length; e++) {
      const next = across[e];
      if (!free.has(next) || !isCoplanar(seed, next)) continue;
      const [before, from, to, after] = [-1, 0, 1, 2].map((step) =>
        corners.at((e + step) % corners.length)!,
      );
      const start = next.corners.indexOf(from);
      const tip = next.corners[(start + 1) % 3];
      if (corners.includes(tip)) continue;
      if (!turnsLeft(before, from, tip) || !turnsLeft(tip, to, after)) continue;
      free.delete(next);
      corners.splice(e + 1, 0, tip);
      across.splice(e, 1, next.neighbors[start], next.neighbors[(start + 1) % 3]);
      e--;
    }
    polygons.push(corners);
  }
  return polygons;
}

function faceOf(vertices: readonly Vec3[], corners: number[]): HullFace {
  let sum: Vec3 = [0, 0, 0];
  for (let i = 2; i < corners.length; i++) {
    const [a, b, c] = [0, i - 1, i].map((k) => vertices[corners[k]]);
    sum = vec3.add(sum, areaNormal(a, b, c));
  }
  const normal = vec3.normalize(sum);
  const offset = Math.max(...vertices.map((vertex) => vec3.dot(normal, vertex)));
  return { normal, offset, corners };
}

/**
 * The convex hull of points that do not all lie in one plane. Its vertices are some of the points.
 * Where more than `MAX_HULL_VERTICES` are needed, those that stand farthest out are kept.
 */
export function convexHull(cloud: Points): Hull {
  let points = cloud;
  let spread = spreadOf(points);
  const tolerance = Math.min(
    FLATNESS.ofLength * spread.length,
    FLATNESS.ofThickness * spread.thickness,
  );
  // The first pass has room for points that later turn out to be no corners.
  for (let limit = 2 * MAX_HULL_VERTICES; ; limit = MAX_HULL_VERTICES) {
    const facets = quickhull(points, spread, tolerance / 10, limit).sort((a, b) => b.area - a.area);
    const isCoplanar = coplanarWithin(points, tolerance);
    const used = [...new Set(facets.flatMap(({ corners }) => corners))].sort((a, b) => a - b);
    const corners = trueCorners(facets, isCoplanar);
    const kept = corners.length < 4 ? used : corners;
    const vertices = kept.map((index) => pointAt(points, index));
    if (kept.length === used.length && kept.length <= MAX_HULL_VERTICES) {
      const renumber = (polygon: number[]): number[] => polygon.map((index) => kept.indexOf(index));
      const polygons = mergeFacets(points, facets, isCoplanar).map(renumber);
      return { vertices, faces: polygons.map((polygon) => faceOf(vertices, polygon)) };
    }
    points = vertices.flat();
    spread = spreadOf(points);
  }
}

const hulls = new WeakMap<object, Hull>();

/** The hull of a shape, worked out once. */
export function hullOf(shape: { readonly points: Points }): Hull {
  let hull = hulls.get(shape);
  if (!hull) hulls.set(shape, (hull = convexHull(shape.points)));
  return hull;
}
