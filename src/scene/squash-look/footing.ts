// A rigid body leaves a surface at once, and a squashed one is thinner than its shape. So the body
// is drawn a little out of place, to keep it on what it hit and out of what it stands on.
import { type ReadonlyQuat, type ReadonlyVec3, quat, vec3, type Vec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";
import type { Body } from "../../world/bodies/body.ts";
import { type Deformation, deform } from "./strain.ts";
import { supportOf } from "./support.ts";

/** A shape, turned as its body is. */
export interface Figure {
  readonly shape: Shape;
  readonly rotation: ReadonlyQuat;
}

/** A flat surface beside a body, as it is at one step. */
export interface Footing {
  readonly other: Body;
  /** From the body to the surface. */
  readonly direction: ReadonlyVec3;
  /** How far along `direction` the surface is from the other body's origin. */
  readonly level: number;
  /** Where footings contradict each other, the firmer counts. */
  readonly firmness: number;
  /** The share of the gap that this body closes while it is held to the surface. */
  readonly share: number;
  /** Seconds since the blow: `Infinity` for a surface that it only stands by. */
  readonly age: number;
  /** From 0 to 1: how much of what deforming does to the gap is undone. */
  readonly grip: number;
  /** How far it is drawn back toward the surface that it has left. */
  readonly lag: number;
}

/** The furthest that a body is drawn behind its place, in half-thicknesses. */
const LONGEST_LAG = 4;

/** It catches up over this many contact times. */
const CATCH_UP = 2;

/** A direction within 30° of those already settled is left to them. */
const LEAST_FREEDOM = 0.25;

function reachAlong({ shape, rotation }: Figure, direction: ReadonlyVec3): number {
  return supportOf(shape, quat.rotate(quat.conjugate(rotation), direction));
}

export function halfThickness(figure: Figure, direction: ReadonlyVec3): number {
  return (reachAlong(figure, direction) + reachAlong(figure, vec3.scale(direction, -1))) / 2;
}

/** The `level` of a surface that the body just touches. */
export function levelOfTouch(body: Body, other: Body, direction: ReadonlyVec3): number {
  const apart = vec3.subtract(body.position, other.position);
  return vec3.dot(apart, direction) + reachAlong(body, direction);
}

/** 1 up to 0, and smoothly down to 0 at 1. */
function fade(share: number): number {
  const x = Math.min(Math.max(share, 0), 1);
  return 1 - x * x * (3 - 2 * x);
}

/** A footing with the grip and lag that the body's place calls for. */
export function reassess(footing: Footing, body: Body, contactTime: number): Footing {
  const { other, direction, level, share, age } = footing;
  if (other === body) return footing;
  const half = halfThickness(body, direction);
  const gap = Math.max(level - levelOfTouch(body, other, direction), 0);
  const hold = fade((age / contactTime - 1) / CATCH_UP);
  const lag = hold * Math.min(share * gap, LONGEST_LAG * half);
  return { ...footing, grip: Math.max(hold, fade(gap / half)), lag };
}

/** Where to draw a deformed figure's origin, from where it is. It deforms about `middle`. */
export function shiftOf(
  figure: Figure,
  middle: ReadonlyVec3,
  deformation: Deformation,
  footings: readonly Footing[],
): Vec3 {
  const center = quat.rotate(figure.rotation, middle);
  let shift = vec3.subtract(center, deform(deformation, center));
  const settled: Vec3[] = [];
  for (const { direction, grip, lag } of footings) {
    if (grip === 0) continue;
    const free = settled.reduce(
      (v, axis) => vec3.addScaled(v, axis, -vec3.dot(v, axis)),
      direction,
    );
    const freedom = vec3.dot(free, free);
    if (freedom < LEAST_FREEDOM) continue;
    const drawn = vec3.dot(shift, direction) + reachAlong(figure, deform(deformation, direction));
    const distance = grip * (reachAlong(figure, direction) - drawn) + lag;
    shift = vec3.addScaled(shift, free, distance / freedom);
    settled.push(vec3.normalize(free));
  }
  return shift;
}
