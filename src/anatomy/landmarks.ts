import type { ReadonlyVec3 } from "../math/index.ts";
import type { SegmentName } from "./segments.ts";

/**
 * Rounded proportions of an adult of height 1 who stands on the origin with hanging arms, and faces
 * +Z. Those off the midline are on the left, at +X.
 */
export const LANDMARKS = {
  vertex: [0, 1, 0],
  neck: [0, 0.86, 0],
  xiphoid: [0, 0.73, 0],
  navel: [0, 0.615, 0],
  midHip: [0, 0.525, 0],
  shoulder: [0.125, 0.818, 0],
  elbow: [0.125, 0.65, 0],
  wrist: [0.125, 0.498, 0],
  knuckle: [0.125, 0.448, 0],
  hip: [0.052, 0.525, 0],
  knee: [0.052, 0.285, 0],
  ankle: [0.052, 0.039, 0],
  heel: [0.052, 0.0195, -0.04],
  toe: [0.052, 0.0195, 0.11],
} as const satisfies Record<string, ReadonlyVec3>;

export type Landmark = keyof typeof LANDMARKS;

/** The two points between which each segment's length is measured. */
export const SEGMENT_ENDS: Record<SegmentName, readonly [Landmark, Landmark]> = {
  head: ["vertex", "neck"],
  upperTrunk: ["neck", "xiphoid"],
  middleTrunk: ["xiphoid", "navel"],
  lowerTrunk: ["navel", "midHip"],
  upperArm: ["shoulder", "elbow"],
  forearm: ["elbow", "wrist"],
  hand: ["wrist", "knuckle"],
  thigh: ["hip", "knee"],
  shank: ["knee", "ankle"],
  foot: ["heel", "toe"],
};
