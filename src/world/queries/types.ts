import type { Vec3 } from "../../math/index.ts";
import type { Numbers, ShapeDefinition } from "../../schema/index.ts";
import type { Body } from "../bodies/body.ts";

/** Which bodies a query may find. */
export interface QueryFilter {
  /** Default: all. */
  layers?: readonly string[] | undefined;
  exclude?: readonly Body[] | undefined;
  /** Whether sensors count. Default false. */
  sensors?: boolean | undefined;
  /** Asked about the bodies that would be found. */
  filter?: ((body: Body) => boolean) | undefined;
}

/** A ray, for `world.raycast()` and `world.raycastAll()`. */
export interface RayQuery extends QueryFilter {
  origin: Numbers;
  /** Of any length but zero. */
  direction: Numbers;
  maxDistance?: number | undefined;
}

/** Many rays, for `world.raycastMany()`. */
export interface RaysQuery extends QueryFilter {
  /** Flat lists of x, y, z. */
  origins: Numbers;
  directions: Numbers;
  maxDistance?: number | undefined;
}

interface PlacedShape extends QueryFilter {
  shape: ShapeDefinition;
  position: Numbers;
  rotation?: Numbers | undefined;
}

/** A shape to sweep along a line, for `world.castShape()`. */
export interface CastQuery extends PlacedShape {
  direction: Numbers;
  maxDistance?: number | undefined;
}

/** A shape at a place, for `world.overlap()`. */
export interface OverlapQuery extends PlacedShape {
  /** Bodies this near count too. Default 0. */
  margin?: number | undefined;
}

/** A point to search from, for `world.closestPoint()`. */
export interface PointQuery extends QueryFilter {
  point: Numbers;
  maxDistance?: number | undefined;
}

/** Where a query meets a body. */
export interface Hit {
  body: Body;
  distance: number;
  /** On the body. */
  point: Vec3;
  /** Out of the body. */
  normal: Vec3;
}

/** A body that a shape overlaps, and how deeply. */
export interface Overlap extends Omit<Hit, "distance"> {
  /** Negative for a body that is only within the margin. */
  depth: number;
}

/** One entry, or three, for each ray. */
export interface RayHits {
  /** Infinity for a miss. */
  distances: Float32Array;
  normals: Float32Array;
  /** Each body's `index`, or −1 for a miss. */
  indices: Int32Array;
}
