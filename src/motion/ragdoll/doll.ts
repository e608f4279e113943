import type { Quat, ReadonlyQuat, ReadonlyVec3, Vec3 } from "../../math/index.ts";

export interface Placement {
  readonly position: ReadonlyVec3;
  readonly rotation: ReadonlyQuat;
}

/** Where a node is in the world, in metres: a frame of a take, or a live skeleton's bones. */
export type SkeletonPose = (node: number) => Placement;

export type DollShape =
  | { readonly type: "capsule"; readonly radius: number; readonly height: number }
  | { readonly type: "box"; readonly size: Vec3 };

/** Angles are in radians, and axes are the world's at the hand-over. */
export type DollJoint =
  | { readonly type: "fixed" }
  | {
      readonly type: "hinge";
      readonly axis: Vec3;
      /** From the pose at the hand-over. */
      readonly limits: readonly [number, number];
    }
  | {
      readonly type: "ball";
      /** Of the middle of the cone and of the bone, each with its twist axis along X. */
      readonly frames: readonly [Quat, Quat];
      readonly swing: number;
      readonly twist: number;
    };

/** One rigid part, as it is in the world at the hand-over. Its placement is its shape's. */
export interface DollPart extends Placement {
  readonly name: string;
  /** The node that it drives. A part that is fixed to its parent has the parent's. */
  readonly node: number;
  readonly shape: DollShape;
  readonly mass: number;
  readonly center: ReadonlyVec3;
  /** About its own axes. */
  readonly inertia: Vec3;
  /** The first part has none. It pivots where its node is. */
  readonly link?: {
    /** An earlier part. */
    readonly parent: number;
    readonly joint: DollJoint;
    /** The most that its muscles give, in N·m. */
    readonly torque: number;
  };
}

/** A skeleton as rigid parts, in the pose that it is handed to the engine in. */
export interface Doll {
  readonly pose: SkeletonPose;
  readonly parts: readonly DollPart[];
}

export interface PartMotion {
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
}
