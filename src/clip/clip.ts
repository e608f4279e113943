import type { Surface } from "../geometry/surface.ts";
import type { ReadonlyQuat, ReadonlyVec3 } from "../math/index.ts";
import type { Look, Shape } from "../schema/index.ts";
import type { JointWeights } from "./joint-weights.ts";

/** A place relative to the parent node: scaled first, then turned, then moved. */
export interface Pose {
  readonly position: ReadonlyVec3;
  readonly rotation: ReadonlyQuat;
  readonly scale: ReadonlyVec3;
}

/** A pose that can be scaled along any axes, whichever way the object is turned. */
export interface NestedPose extends Pose {
  /** Acts before the scale. In a clip it is the rotation of a child node. */
  readonly inner?: ReadonlyQuat;
}

/**
 * The keys of one part of a pose. Between two keys it changes steadily, a rotation along the
 * shorter arc; before the first key and after the last it holds.
 */
export interface Track {
  /** In seconds, rising. */
  readonly times: Float64Array;
  /** Three numbers a key, or four for a rotation. */
  readonly values: Float64Array;
}

/** The seconds from `start` up to, but not including, `end`, which may be `Infinity`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** What is drawn at a node. */
export interface Appearance {
  readonly shape: Shape;
  readonly look: Look;
}

/** What a weight of 1 adds to a mesh: three numbers a vertex in each. */
export interface MorphTarget {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
}

/** The motion of a mesh's vertices, as a weighted sum of targets. */
export interface Morph {
  readonly targets: readonly MorphTarget[];
  /** A number for each target at each key, from 0 to 1. */
  readonly weights: Track;
  /** The furthest that a vertex is from the simulation at any key, in metres. */
  readonly error: number;
}

/** How nodes carry a mesh, by linear blend skinning. */
export interface ClipSkin extends JointWeights {
  /** Indices of earlier nodes of the clip. */
  readonly joints: readonly number[];
  /** Where each is in the world when the mesh is as its surface has it. None is scaled. */
  readonly binds: readonly Pose[];
}

/** Triangles that are a node's own, and are drawn from both sides. */
export interface ClipMesh {
  readonly surface: Surface;
  readonly look: Look;
  readonly morph?: Morph | undefined;
  readonly skin?: ClipSkin | undefined;
}

/** One object or bone of a clip, with its tracks. */
export interface ClipNode {
  readonly name: string;
  /** The index of an earlier node of the clip. A root has none. */
  readonly parent?: number;
  /** The value of each part of the pose that has no track. */
  readonly rest: Pose;
  readonly tracks: { readonly [Part in keyof Pose]?: Track };
  /** When the node, and all under it, is there: in order and with gaps between. Default always. */
  readonly presence?: readonly Span[];
  readonly appearance?: Appearance;
  /** In place of an appearance. */
  readonly mesh?: ClipMesh;
}

/** Motion on a hierarchy of nodes, in metres and seconds from 0, with Y up. */
export interface Clip {
  readonly duration: number;
  /** Frames per second at which the motion was sampled. */
  readonly fps: number;
  readonly nodes: readonly ClipNode[];
}

export const IDENTITY_POSE: Pose = {
  position: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
};
