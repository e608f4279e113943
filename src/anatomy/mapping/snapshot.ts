import type { ClipNode, Pose } from "../../clip/clip.ts";
import { quat, vec3, type Quat, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";

/** Where a node's X, Y and Z axes go, scale and shear included. */
export type Basis = readonly [ReadonlyVec3, ReadonlyVec3, ReadonlyVec3];

export const IDENTITY_BASIS: Basis = [vec3.X, vec3.Y, vec3.Z];

/** Every node's place in the file's space at one moment. */
export interface Snapshot {
  readonly positions: readonly Vec3[];
  readonly rotations: readonly Quat[];
  readonly bases: readonly Basis[];
}

/** A node's own pose on `frame`, or at rest. */
export function localPose({ rest, tracks }: ClipNode, frame?: number): Pose {
  if (frame === undefined) return rest;
  const [p, r, s] = [tracks.position?.values, tracks.rotation?.values, tracks.scale?.values];
  const [i, k] = [3 * frame, 4 * frame];
  return {
    position: p ? [p[i], p[i + 1], p[i + 2]] : rest.position,
    rotation: r ? [r[k], r[k + 1], r[k + 2], r[k + 3]] : rest.rotation,
    scale: s ? [s[i], s[i + 1], s[i + 2]] : rest.scale,
  };
}

export function outOfBasis([x, y, z]: Basis, local: ReadonlyVec3): Vec3 {
  return vec3.addScaled(vec3.addScaled(vec3.scale(x, local[0]), y, local[1]), z, local[2]);
}

export function intoBasis([x, y, z]: Basis, vector: ReadonlyVec3): Vec3 {
  const volume = vec3.dot(x, vec3.cross(y, z));
  const along = (a: ReadonlyVec3, b: ReadonlyVec3): number =>
    volume === 0 ? 0 : vec3.dot(vector, vec3.cross(a, b)) / volume;
  return [along(y, z), along(z, x), along(x, y)];
}

export function childBasis(parent: Basis, { rotation, scale }: Pose): Basis {
  const column = (axis: ReadonlyVec3, size: number): Vec3 =>
    outOfBasis(parent, quat.rotate(rotation, vec3.scale(axis, size)));
  return [column(vec3.X, scale[0]), column(vec3.Y, scale[1]), column(vec3.Z, scale[2])];
}

export function snapshotOf(nodes: readonly ClipNode[], frame?: number): Snapshot {
  const [positions, rotations, bases]: [Vec3[], Quat[], Basis[]] = [[], [], []];
  for (const node of nodes) {
    const { parent } = node;
    const pose = localPose(node, frame);
    const isRoot = parent === undefined;
    const basis = isRoot ? IDENTITY_BASIS : bases[parent];
    const origin = isRoot ? vec3.ZERO : positions[parent];
    positions.push(vec3.add(origin, outOfBasis(basis, pose.position)));
    rotations.push(quat.multiply(isRoot ? quat.IDENTITY : rotations[parent], pose.rotation));
    bases.push(childBasis(basis, pose));
  }
  return { positions, rotations, bases };
}
