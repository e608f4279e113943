// What the worker tells the page of one animation: plain data, in metres with Y up.

import type { Pose } from "../../../src/clip/clip.ts";
import type { Side } from "../../../src/anatomy/roles.ts";
import type { Space } from "../../../src/motion/body/kinematics.ts";
import type { Report, FrameSpan } from "../../../src/motion/index.ts";

export interface Motion {
  readonly report: Report;
  /** Frames before this one are an added pose. */
  readonly firstFrame: number;
  readonly height: number;
  /** The names of the parts that can touch, feet first. */
  readonly parts: readonly string[];
  /** For each finding, its frames within the take: two spans if it crosses a loop's seam. */
  readonly findingSpans: readonly (readonly FrameSpan[])[];
  /** Three numbers a frame. */
  readonly centerOfMass: Float32Array;
  /** The same for the true arc of each flight, and NaN on the ground. */
  readonly arcs: Float32Array;
  /** The corners of the support polygon. */
  readonly support: PointsByFrame;
  /** A point for each part that touches. */
  readonly touches: PointsByFrame;
  /** The level direction in which it travels or faces, as x and z. */
  readonly heading: readonly [number, number];
  readonly boneMap: string;
  readonly figure: Rig | Mannequin;
}

/** Frame `f` has the numbers from `starts[f]` up to `starts[f + 1]`, three for each point. */
export interface PointsByFrame {
  readonly starts: Uint32Array;
  readonly values: Float32Array;
}

/** The nodes that move the file's own mesh, in the file's unit and axes. */
export interface Rig {
  readonly space: Space;
  readonly nodes: readonly {
    readonly parent?: number;
    readonly rest: Pose;
    readonly keys: { readonly [Part in keyof Pose]?: Float32Array };
  }[];
}

/** A body for a skeleton that has no mesh. */
export interface Mannequin {
  readonly capsules: readonly Capsule[];
}

export interface Capsule {
  /** The centres of its ends, with three numbers a frame. */
  readonly ends: readonly [Float32Array, Float32Array];
  readonly radii: readonly [number, number];
  readonly side?: Side;
  /** For a trunk: two points that lie across it, and how much wider it is that way. */
  readonly across?: { readonly ends: readonly [Float32Array, Float32Array]; readonly by: number };
}
