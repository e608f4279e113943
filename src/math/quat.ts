import { atan2, cos, sin } from "./trigonometry.ts";
import * as vec3 from "./vec3.ts";
import type { ReadonlyVec3, Vec3 } from "./vec3.ts";

/** A rotation, as a unit quaternion. */
export type Quat = [x: number, y: number, z: number, w: number];

/** A `Quat` that is only read. */
export type ReadonlyQuat = Readonly<Quat>;

export const IDENTITY: ReadonlyQuat = [0, 0, 0, 1];

/** A right-handed turn of `angle` radians about `axis`, which may have any length but zero. */
export function fromAxisAngle(axis: ReadonlyVec3, angle: number): Quat {
  const [x, y, z] = vec3.scale(vec3.normalize(axis), sin(angle / 2));
  return [x, y, z, cos(angle / 2)];
}

/** Turns about the body's own X, then its Y, then its Z: the default order of three.js. */
export function fromEuler(x: number, y: number, z: number): Quat {
  const aboutXY = multiply(fromAxisAngle(vec3.X, x), fromAxisAngle(vec3.Y, y));
  return multiply(aboutXY, fromAxisAngle(vec3.Z, z));
}

/** The turn about `turn` by as many radians as it is long. */
export function fromRotationVector(turn: ReadonlyVec3): Quat {
  return fromAxisAngle(turn, vec3.length(turn));
}

/** The shortest turn that takes the direction of `from` to that of `to`. */
export function between(from: ReadonlyVec3, to: ReadonlyVec3): Quat {
  const across = vec3.cross(from, to);
  const [sine, cosine] = [vec3.length(across), vec3.dot(from, to)];
  if (sine > -1e-12 * cosine) return fromAxisAngle(across, atan2(sine, cosine));
  if (cosine === 0) return [...IDENTITY];
  // They are opposite, and any axis across them will do.
  const side = Math.abs(from[0]) < Math.abs(from[2]) ? vec3.X : vec3.Z;
  return fromAxisAngle(vec3.cross(from, side), Math.PI);
}

/** Axis times angle, the short way round. */
export function toRotationVector([x, y, z, w]: ReadonlyQuat): Vec3 {
  const angle = 2 * atan2(vec3.length([x, y, z]), Math.abs(w));
  return vec3.scale(vec3.normalize([x, y, z]), w < 0 ? -angle : angle);
}

/** The rotation `b` followed by `a`. */
export function multiply(a: ReadonlyQuat, b: ReadonlyQuat): Quat {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
    a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

/** The inverse of a unit quaternion. */
export function conjugate(q: ReadonlyQuat): Quat {
  return [-q[0], -q[1], -q[2], q[3]];
}

export function dot(a: ReadonlyQuat, b: ReadonlyQuat): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

export function normalize(q: ReadonlyQuat): Quat {
  const size = Math.sqrt(dot(q, q));
  return [q[0] / size, q[1] / size, q[2] / size, q[3] / size];
}

export function rotate(q: ReadonlyQuat, v: ReadonlyVec3): Vec3 {
  const axis: Vec3 = [q[0], q[1], q[2]];
  const twice = vec3.scale(vec3.cross(axis, v), 2);
  return vec3.add(vec3.addScaled(v, twice, q[3]), vec3.cross(axis, twice));
}

/** The angle of the shortest turn from `a` to `b`, from 0 to π. */
export function angleBetween(a: ReadonlyQuat, b: ReadonlyQuat): number {
  return vec3.length(toRotationVector(multiply(b, conjugate(a))));
}

/** The rotation `blend` of the way along the shortest turn from `a` to `b`. */
export function slerp(a: ReadonlyQuat, b: ReadonlyQuat, blend: number): Quat {
  const turn = toRotationVector(multiply(b, conjugate(a)));
  return multiply(fromRotationVector(vec3.scale(turn, blend)), a);
}

/** `q` after `dt` seconds of turning at `angularVelocity`, in rad/s about the world's axes. */
export function integrate(q: ReadonlyQuat, angularVelocity: ReadonlyVec3, dt: number): Quat {
  return normalize(multiply(fromRotationVector(vec3.scale(angularVelocity, dt)), q));
}

/** The rotation that points +Z along `direction` with no roll: X stays level. */
export function lookAlong([x, y, z]: ReadonlyVec3): Quat {
  const pitch = atan2(-y, vec3.length([x, 0, z]));
  return multiply(fromAxisAngle(vec3.Y, atan2(x, z)), fromAxisAngle(vec3.X, pitch));
}
