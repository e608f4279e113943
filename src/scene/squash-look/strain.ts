// Strain is a symmetric 3×3 matrix whose exponential is the deformation. Its trace is zero, which
// keeps the volume. Each of its numbers is a spring, so blows from different sides simply add up.
import {
  atan,
  exp,
  log,
  quat,
  type ReadonlyQuat,
  type ReadonlyVec3,
  vec3,
  type Vec3,
} from "../../math/index.ts";
import { type Oscillator, transition } from "../../rules/oscillator.ts";
import { SCALE_FLOOR } from "../../rules/squash/contact.ts";
import { LONGEST } from "../../rules/squash/stretch.ts";

/** Nine numbers, in world axes. */
type Matrix = readonly number[];

export interface Wobble {
  readonly strain: Matrix;
  /** Per second. */
  readonly rate: Matrix;
}

/** A scale along the axes of a rotation. */
export interface Deformation {
  readonly axes: ReadonlyQuat;
  readonly scale: ReadonlyVec3;
}

const NONE: Matrix = new Array<number>(9).fill(0);

export const AT_REST: Wobble = { strain: NONE, rate: NONE };

/** Shear under this share of the strain is dropped: two equal axes would spin to follow it. */
const UNSEEN_SHEAR = 1e-3;

/** Each sweep at least squares what shear is left. */
const SWEEPS = 5;

const AXES = [vec3.X, vec3.Y, vec3.Z];

/** aᵀ M b. */
function between(a: ReadonlyVec3, matrix: Matrix, b: ReadonlyVec3): number {
  let sum = 0;
  for (let row = 0; row < 3; row++) {
    sum +=
      a[row] * (matrix[3 * row] * b[0] + matrix[3 * row + 1] * b[1] + matrix[3 * row + 2] * b[2]);
  }
  return sum;
}

function sizeOf(matrix: Matrix): number {
  return Math.sqrt(matrix.reduce((sum, part) => sum + part * part, 0));
}

export function amplitudeOf({ strain, rate }: Wobble, { omega }: Oscillator): number {
  return sizeOf(strain) + sizeOf(rate) / omega;
}

export function wobbleAfter({ strain, rate }: Wobble, spring: Oscillator, time: number): Wobble {
  const { xx, xv, vx, vv } = transition(spring, time);
  return {
    strain: strain.map((part, i) => xx * part + xv * rate[i]),
    rate: strain.map((part, i) => vx * part + vv * rate[i]),
  };
}

/**
 * Makes it flatten along `normal` by at least `pace` of its thickness a second. Topping up, rather
 * than adding, makes a landing across two tiles the same as on one.
 */
export function struck(wobble: Wobble, normal: ReadonlyVec3, pace: number): Wobble {
  const shortfall = Math.max(pace + between(normal, wobble.rate, normal), 0);
  const rate = wobble.rate.map((part, i) => {
    const [row, column] = [Math.floor(i / 3), i % 3];
    return part - shortfall * (1.5 * normal[row] * normal[column] - (row === column ? 0.5 : 0));
  });
  return { strain: wobble.strain, rate };
}

/**
 * The principal axes and scale of a strain, by Jacobi's method. Starting from `near`, it turns by
 * the least that will do, so a blow from the side shrinks another axis instead of swinging this one.
 */
export function deformationOf({ strain }: Wobble, near: ReadonlyQuat): Deformation {
  const unseen = UNSEEN_SHEAR * sizeOf(strain);
  let axes = near;
  let world = AXES.map((axis) => quat.rotate(axes, axis));
  for (let i = 0, clean = 0; i < 3 * SWEEPS && clean < 3; i++, clean++) {
    const [a, b] = [world[(i + 1) % 3], world[(i + 2) % 3]];
    const shear = between(a, strain, b);
    if (Math.abs(shear) <= unseen) continue;
    clean = 0;
    const angle = atan((2 * shear) / (between(a, strain, a) - between(b, strain, b))) / 2;
    axes = quat.normalize(quat.multiply(axes, quat.fromAxisAngle(AXES[i % 3], angle)));
    world = AXES.map((axis) => quat.rotate(axes, axis));
  }
  const logs = world.map((axis) => between(axis, strain, axis));
  const excess = Math.max(
    1,
    Math.min(...logs) / log(SCALE_FLOOR),
    Math.max(...logs) / log(LONGEST),
  );
  return { axes, scale: logs.map((part) => exp(part / excess)) as Vec3 };
}

export function deform({ axes, scale }: Deformation, vector: ReadonlyVec3): Vec3 {
  const [x, y, z] = quat.rotate(quat.conjugate(axes), vector);
  return quat.rotate(axes, [x * scale[0], y * scale[1], z * scale[2]]);
}
