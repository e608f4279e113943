import { meanOf, type Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { Snapshot } from "../../anatomy/mapping/snapshot.ts";
import { intoBasis, outOfBasis } from "../../clip/basis.ts";
import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Leg, MassPart, TouchPoint } from "./kinematics.ts";

/** A point that a node carries, where a child at `offset` would be. */
export interface Anchor {
  readonly node: number;
  readonly offset?: ReadonlyVec3;
}

export interface ModelPart extends Omit<MassPart, "centers"> {
  /** Its centre is their weighted sum. */
  readonly anchors: readonly (readonly [Anchor, number])[];
}

export type ModelPoint = Omit<TouchPoint, "positions"> & Anchor;

/** What is true of a body on every frame. */
export interface BodyModel {
  readonly parts: readonly ModelPart[];
  readonly points: readonly ModelPoint[];
  readonly legs: readonly Leg[];
}

export function anchorIn({ positions, bases }: Snapshot, { node, offset }: Anchor): Vec3 {
  return offset ? vec3.add(positions[node], outOfBasis(bases[node], offset)) : positions[node];
}

/** The point of `node` that is on average `shift` from its joint, in the file's space. */
export function anchorBeside(
  poses: readonly Snapshot[],
  node: number,
  shift: (pose: Snapshot) => ReadonlyVec3,
): Anchor {
  return { node, offset: meanOf(poses.map((pose) => intoBasis(pose.bases[node], shift(pose)))) };
}

/** A direction of the file's space, on average, in the axes of `node`. */
export function axisOn(
  { poses }: Skeleton,
  node: number,
  direction: (pose: Snapshot) => ReadonlyVec3,
): Vec3 {
  const local = (pose: Snapshot): Vec3 =>
    quat.rotate(quat.conjugate(pose.rotations[node]), direction(pose));
  return vec3.normalize(meanOf(poses.map(local)), vec3.Y);
}
