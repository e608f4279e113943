import { childBasis, IDENTITY_BASIS, intoBasis, outOfBasis, type Basis } from "../../clip/basis.ts";
import type { Pose } from "../../clip/clip.ts";
import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";

/** A node's axes and origin in the world. */
export interface Affine {
  readonly basis: Basis;
  readonly origin: ReadonlyVec3;
}

export const WORLD: Affine = { basis: IDENTITY_BASIS, origin: vec3.ZERO };

export function toWorld({ basis, origin }: Affine, point: ReadonlyVec3): Vec3 {
  return vec3.add(origin, outOfBasis(basis, point));
}

export function toLocal({ basis, origin }: Affine, point: ReadonlyVec3): Vec3 {
  return intoBasis(basis, vec3.subtract(point, origin));
}

export function compose(parent: Affine, pose: Pose): Affine {
  return { basis: childBasis(parent.basis, pose), origin: toWorld(parent, pose.position) };
}
