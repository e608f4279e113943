import { atan2 } from "./trigonometry.ts";

/** A point or a vector. Y is up, and the axes are right-handed. */
export type Vec3 = [x: number, y: number, z: number];

/** A `Vec3` that is only read. */
export type ReadonlyVec3 = Readonly<Vec3>;

export const ZERO: ReadonlyVec3 = [0, 0, 0];
export const X: ReadonlyVec3 = [1, 0, 0];
export const Y: ReadonlyVec3 = [0, 1, 0];
export const Z: ReadonlyVec3 = [0, 0, 1];

export function add(a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(v: ReadonlyVec3, factor: number): Vec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

/** `a + b * factor`. */
export function addScaled(a: ReadonlyVec3, b: ReadonlyVec3, factor: number): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function dot(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(v: ReadonlyVec3): number {
  return Math.sqrt(dot(v, v));
}

export function distance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return length(subtract(a, b));
}

/** The unit vector along `v`, or `fallback` when `v` has no length. */
export function normalize(v: ReadonlyVec3, fallback: ReadonlyVec3 = ZERO): Vec3 {
  const size = length(v);
  return size > 0 ? [v[0] / size, v[1] / size, v[2] / size] : [...fallback];
}

/** The point `blend` of the way from `a` to `b`. */
export function lerp(a: ReadonlyVec3, b: ReadonlyVec3, blend: number): Vec3 {
  return addScaled(a, subtract(b, a), blend);
}

/** The part of `v` that lies along `direction`, which may have any length. */
export function project(v: ReadonlyVec3, direction: ReadonlyVec3): Vec3 {
  const unit = normalize(direction);
  return scale(unit, dot(v, unit));
}

/** `v` after a bounce off a surface, with `bounciness` of its speed along `normal` given back. */
export function reflect(v: ReadonlyVec3, normal: ReadonlyVec3, bounciness = 1): Vec3 {
  return addScaled(v, project(v, normal), -1 - bounciness);
}

/** `v`, shortened to `limit` if it is longer. */
export function clampLength(v: ReadonlyVec3, limit: number): Vec3 {
  const size = length(v);
  return size > limit ? scale(v, limit / size) : [...v];
}

/** From 0 to π. */
export function angleBetween(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return atan2(length(cross(a, b)), dot(a, b));
}
