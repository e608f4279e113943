// The records of a flock. JavaScript allocates them, and fills in `Flock`.
import { FloatWide } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { BoidRows } from "./rows";

/** The surfaces that a boid knows of: enough for a corner and for what lies ahead. */
export const FLOCK_SURFACES = 4;

/** Four boids: all that they keep from step to step. */
export class Boids {
  position: Vec3Wide;
  velocity: Vec3Wide;
  rotation: QuatWide;
  /** The leg of the path that each is on, or -1 before it has chosen one. */
  leg: FloatWide;
}

/** What four boids make of their neighbours. */
export class Senses {
  /** The sum of the pushes, as shares of the greatest force. */
  push: Vec3Wide;
  /** From each to the centre of its neighbours. */
  toCenter: Vec3Wide;
  /** The neighbours' mean velocity, less its own. */
  toVelocity: Vec3Wide;
}

/** For each of four boids, a tangent plane of an obstacle. A zero normal stands for none. */
export class NearSurface {
  point: Vec3Wide;
  normal: Vec3Wide;
  /** How fast the surface comes along its normal. */
  speed: FloatWide;
}

/** A straight piece of the path. */
export class PathLeg {
  start: Vec3;
  direction: Vec3;
  length: f32;
}

/** Something to seek or to flee. A weight of 0 stands for none. */
export class FlockGoal {
  point: Vec3;
  radius: f32;
  weight: f32;
}

export enum FlockBounds {
  None,
  Sphere,
  Box,
}

export class Flock {
  count: i32;
  seed: u32;
  /** Counts the substeps, for what is drawn afresh in each. */
  tick: u32;
  dt: f32;
  up: Vec3;
  gravity: f32;
  isFlat: i32;

  radius: f32;
  spacing: f32;
  crowd: i32;
  separation: f32;
  alignment: f32;
  cohesion: f32;
  cruise: f32;
  minSpeed: f32;
  maxSpeed: f32;
  maxForce: f32;
  bank: f32;

  wander: f32;
  /** The time in whims, as a whole number and the rest, so that it stays exact. */
  whim: u32;
  whimShare: f32;
  seek: FlockGoal;
  flee: FlockGoal;
  bounds: FlockBounds;
  boundsCenter: Vec3;
  /** A sphere's radius is its x. */
  boundsHalf: Vec3;
  legCount: i32;
  isClosed: i32;
  pathLength: f32;
  pathRadius: f32;
  pathWeight: f32;
  avoids: i32;
  clearance: f32;
  sight: f32;

  boids: Ref<Span<Boids>>;
  /** As they were a step ago. */
  previous: Ref<Span<Boids>>;
  senses: Ref<Span<Senses>>;
  /** `FLOCK_SURFACES` for each four boids. */
  surfaces: Ref<Span<NearSurface>>;
  legs: Ref<Span<PathLeg>>;

  /** A power of two, from 1,024 up. */
  bucketCount: i32;
  /** Where each bucket starts in `sorted`, and where the last ends. */
  starts: Ref<Span<i32>>;
  buckets: Ref<Span<i32>>;
  sorted: BoidRows;
  /** Those in and around the bucket under way. */
  nearby: BoidRows;

  positions: Ref<Span<Vec3>>;
  velocities: Ref<Span<Vec3>>;
  rotations: Ref<Span<FloatWide>>;

  get blockCount(): i32 {
    return (this.count + 3) >> 2;
  }
  get cruiseSpeed(): f32 {
    return 0.5 * (this.minSpeed + this.maxSpeed);
  }
  /** Without the vertical part, if the flock is flat. */
  level(v: Vec3Wide): Vec3Wide {
    return v.reject(Vec3Wide.splat(this.up.scale(f32(this.isFlat))));
  }
}
