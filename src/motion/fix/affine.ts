import type { Pose } from "../../clip/clip.ts";
import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";

export type Basis = readonly [x: ReadonlyVec3, y: ReadonlyVec3, z: ReadonlyVec3];

/** A node's axes and origin in the world. Under scaled parents they may be mirrored or sheared. */
export interface Affine {
  readonly basis: Basis;
  readonly origin: ReadonlyVec3;
}

export const WORLD: Affine = { basis: [vec3.X, vec3.Y, vec3.Z], origin: vec3.ZERO };

export function combine([x, y, z]: Basis, v: ReadonlyVec3): Vec3 {
  return vec3.addScaled(vec3.addScaled(vec3.scale(x, v[0]), y, v[1]), z, v[2]);
}

export function determinant([x, y, z]: Basis): number {
  return vec3.dot(x, vec3.cross(y, z));
}

/** The inverse of `combine`, by Cramer's rule. A flattened basis gives zero. */
export function resolve([x, y, z]: Basis, v: ReadonlyVec3): Vec3 {
  const volume = determinant([x, y, z]);
  if (volume === 0) return [0, 0, 0];
  const parts: Vec3 = [determinant([v, y, z]), determinant([x, v, z]), determinant([x, y, v])];
  return vec3.scale(parts, 1 / volume);
}

export function toWorld({ basis, origin }: Affine, point: ReadonlyVec3): Vec3 {
  return vec3.add(origin, combine(basis, point));
}

export function toLocal({ basis, origin }: Affine, point: ReadonlyVec3): Vec3 {
  return resolve(basis, vec3.subtract(point, origin));
}

export function compose(parent: Affine, { position, rotation, scale }: Pose): Affine {
  const axis = (index: number): Vec3 =>
    combine(parent.basis, vec3.scale(quat.rotate(rotation, WORLD.basis[index]), scale[index]));
  return { basis: [axis(0), axis(1), axis(2)], origin: toWorld(parent, position) };
}
