import { quat, vec3, type Quat, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import type { Pose } from "./clip.ts";

/** Where a node's X, Y and Z axes go. Under scaled parents they may be mirrored or sheared. */
export type Basis = readonly [x: ReadonlyVec3, y: ReadonlyVec3, z: ReadonlyVec3];

export const IDENTITY_BASIS: Basis = [vec3.X, vec3.Y, vec3.Z];

/** Negative for a basis that mirrors. */
export function volumeOf([x, y, z]: Basis): number {
  return vec3.dot(x, vec3.cross(y, z));
}

export function outOfBasis([x, y, z]: Basis, local: ReadonlyVec3): Vec3 {
  return vec3.addScaled(vec3.addScaled(vec3.scale(x, local[0]), y, local[1]), z, local[2]);
}

/** The inverse of `outOfBasis`, by Cramer's rule. A flattened basis gives zero. */
export function intoBasis(basis: Basis, vector: ReadonlyVec3): Vec3 {
  const [x, y, z] = basis;
  const volume = volumeOf(basis);
  const along = (a: ReadonlyVec3, b: ReadonlyVec3): number =>
    volume === 0 ? 0 : vec3.dot(vector, vec3.cross(a, b)) / volume;
  return [along(y, z), along(z, x), along(x, y)];
}

export function childBasis(parent: Basis, { rotation, scale }: Pose): Basis {
  const column = (axis: ReadonlyVec3, size: number): Vec3 =>
    outOfBasis(parent, quat.rotate(rotation, vec3.scale(axis, size)));
  return [column(vec3.X, scale[0]), column(vec3.Y, scale[1]), column(vec3.Z, scale[2])];
}

/** The rotation onto axes that are of unit length, square and right-handed. */
export function rotationOnto([x, y, z]: Basis): Quat {
  // Each row is the quaternion times four times one of its parts. The largest is the most exact.
  const rows: Quat[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const parts = rows.map((row, i) => row[i]);
  return quat.normalize(rows[parts.indexOf(Math.max(...parts))]);
}
