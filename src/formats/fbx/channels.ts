import type { Pose } from "../../clip/clip.ts";

export type Part = keyof Pose;

export const PARTS: readonly Part[] = ["position", "rotation", "scale"];

/** What FBX calls each part of a pose: as a node's property, and as the node of its curves. */
export const CHANNELS = {
  position: { property: "Lcl Translation", curveNode: "T" },
  rotation: { property: "Lcl Rotation", curveNode: "R" },
  scale: { property: "Lcl Scaling", curveNode: "S" },
};

export const AXES = ["d|X", "d|Y", "d|Z"];
