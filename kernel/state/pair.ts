import { Strain } from "../solver/refinement";
import { Quat } from "../math/quat";
import { Vec3 } from "../math/vec3";

export const MAX_POINTS = 4;

export enum PairFlag {
  /** As last reported. */
  Touching = 1,
  /** A hit was reported in the last step. */
  Hit = 2,
}

/** Two bodies whose broad-phase boxes overlap. If only one is dynamic, it is `b`. */
export class Pair {
  a: i32;
  b: i32;
  /** How much further the bodies may move before they are tested again. */
  slack: f32;
  /** The slack that its manifolds were made with. */
  tolerance: f32;
  /** The first of a chain, or NONE while they are apart. */
  manifold: i32;
  /** Its place among the awake pairs, or NONE. */
  awakeIndex: i32;

  flags: i32;
  /** The last normal, where the next test begins; or zero. */
  axis: Vec3;

  has(flag: PairFlag): bool {
    return (this.flags & flag) != 0;
  }
  /** Has the next step test it, whatever it has moved. */
  expire(): void {
    this.slack = 0;
    this.tolerance = 0;
  }
}

export class ManifoldPoint {
  /** From the centre of mass of `b`, in world axes. */
  anchor: Vec3;
  /** Negative for overlap. The solver keeps it current between tests. */
  separation: f32;
}

/**
 * Contact points that share a normal. It is all in world axes, which suits sliding and rolling
 * alike. Each vector has a number after it, so that the solver reads the two as one.
 */
export class Manifold {
  /** From `a` to `b`. */
  normal: Vec3;
  friction: f32;
  /** From the centre of mass of `a` to that of `b`. */
  offset: Vec3;
  restitution: f32;
  /** On `b`, in the last substep, like the other impulses. */
  frictionImpulse: Vec3;
  twistImpulse: f32;
  impulses: Inline<f32, typeof MAX_POINTS>;
  points: Inline<ManifoldPoint, typeof MAX_POINTS>;
  count: i32;

  // The world's hash covers the fields above.
  strain: Strain;
  /** The smaller of the shapes' inner radii. */
  size: f32;

  // The solver seldom reads the fields below.
  /** The bodies' rotations when it was made. */
  rotationA: Quat;
  rotationB: Quat;
  next: i32;
  /** NONE until the end of the narrow phase that made it. */
  color: i32;
  /** Its place among the active contacts, or NONE. */
  activeIndex: i32;
  hasExtras: i32;
  /** How much more gravity pulls on `b` than on `a`, as a share of it. */
  fallShare: f32;

  /** Of the surface of `b` over that of `a`, as on a conveyor. */
  surfaceVelocity: Vec3;
  /** The most rolling torque for each newton of load. */
  rollingArm: f32;
  rollingImpulse: Vec3;
  /** For events: the whole step's normal impulse, and the approach of its bounce. */
  stepImpulse: f32;
  bounceSpeed: f32;

  forgetImpulses(): void {
    for (let i = 0; i < MAX_POINTS; i++) this.impulses.put(i, 0);
    this.frictionImpulse = Vec3.zero();
    this.twistImpulse = 0;
    this.rollingImpulse = Vec3.zero();
  }
}

/** A manifold that the solver works on. */
export class Contact {
  manifold: i32;
  a: i32;
  b: i32;
  /** Sorts by colour, then by number of points. */
  group: i32;
  hasExtras: i32;

  describe(manifold: Manifold): void {
    this.group = manifold.color * MAX_POINTS + MAX_POINTS - manifold.count;
    this.hasExtras = manifold.hasExtras;
  }
}
