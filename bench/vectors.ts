// Kept apart from src/math, so that a change to the product cannot change what measures it.

export type Vec3 = [number, number, number];
export type Quat = [number, number, number, number];

export interface Pose {
  position: Vec3;
  rotation: Quat;
}

export const ZERO: Vec3 = [0, 0, 0];
export const IDENTITY: Quat = [0, 0, 0, 1];

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const sub = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec3, s: number): Vec3 => [a[0] * s, a[1] * s, a[2] * s];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const length = (a: number[]): number => Math.hypot(...a);
export const distance = (a: Vec3, b: Vec3): number => length(sub(a, b));
export const unit = <V extends number[]>(a: V): V => a.map((x) => x / length(a)) as V;
export const mean = (points: Vec3[]): Vec3 => scale(points.reduce(add), 1 / points.length);

export const triples = (flat: number[]): Vec3[] =>
  Array.from({ length: flat.length / 3 }, (_, i) => [
    flat[3 * i],
    flat[3 * i + 1],
    flat[3 * i + 2],
  ]);

const vectorPart = ([x, y, z]: Quat): Vec3 => [x, y, z];

export const inverse = ([x, y, z, w]: Quat): Quat => [-x, -y, -z, w];

export const turn = (axis: Vec3, angle: number): Quat => [
  ...scale(axis, Math.sin(angle / 2)),
  Math.cos(angle / 2),
];

/** A rotation that takes the X axis to the given unit vector. */
export const fromX = ([x, y, z]: Vec3): Quat =>
  x < -0.999999 ? [0, 1, 0, 0] : unit<Quat>([0, -z, y, 1 + x]);

export function multiply(p: Quat, q: Quat): Quat {
  const [u, v] = [vectorPart(p), vectorPart(q)];
  return [...add(add(scale(v, p[3]), scale(u, q[3])), cross(u, v)), p[3] * q[3] - dot(u, v)];
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  const t = scale(cross(vectorPart(q), v), 2);
  return add(add(v, scale(t, q[3])), cross(vectorPart(q), t));
}

export const toLocal = (
  { position = ZERO, rotation = IDENTITY }: Partial<Pose>,
  point: Vec3,
): Vec3 => rotate(inverse(rotation), sub(point, position));
export const toWorld = (
  { position = ZERO, rotation = IDENTITY }: Partial<Pose>,
  point: Vec3,
): Vec3 => add(position, rotate(rotation, point));
