import type { Landmark } from "../../anatomy/landmarks.ts";
import type { SegmentName } from "../../anatomy/segments.ts";
import { vec3, type ReadonlyVec3 } from "../../math/index.ts";

/** Angles are in degrees here, and lengths are shares of the body's height. */
export interface Articulation {
  readonly name: JointName;
  readonly parent: string;
  readonly at: Landmark;
  /** From the joint along its bone, when standing. */
  readonly along: ReadonlyVec3;
  /** Where a positive bend takes the bone. */
  readonly toward: ReadonlyVec3;
  /** The most that its muscles give, in N·m for each kilogram of mass and metre of height. */
  readonly torque: number;
  readonly range: HingeRange | BallRange;
}

export interface HingeRange {
  readonly bend: readonly [number, number];
}

export interface BallRange {
  /** The bend and the spread at the middle of the cone. */
  readonly middle: readonly [number, number];
  readonly swing: number;
  readonly twist: number;
}

export type Form =
  | {
      readonly type: "limb" | "trunk";
      readonly radius: number;
      readonly length: number;
      readonly shift?: number;
    }
  | { readonly type: "box"; readonly size: ReadonlyVec3 };

export interface Bone {
  readonly name: string;
  readonly segment: SegmentName;
  /** 1 on the left and on the midline, -1 on the right. */
  readonly side: number;
  /** Midway between the segment's ends and `shift` higher. A trunk's capsule lies across the body. */
  readonly form: Form;
  readonly joint?: Articulation;
}

type Side = "left" | "right";
type LimbJoint = "Shoulder" | "Elbow" | "Wrist" | "Hip" | "Knee" | "Ankle";
export type JointName = "waist" | "spine" | "neck" | `${Side}${LimbJoint}`;

const DOWN: ReadonlyVec3 = [0, -1, 0];
const RISING = { along: vec3.Y, toward: vec3.Z };
const HANGING = { along: DOWN, toward: vec3.Z };

const MIDLINE: Bone[] = [
  {
    name: "pelvis",
    segment: "lowerTrunk",
    side: 1,
    form: { type: "trunk", radius: 0.058, length: 0.19, shift: -0.01 },
  },
  {
    name: "abdomen",
    segment: "middleTrunk",
    side: 1,
    form: { type: "trunk", radius: 0.056, length: 0.165, shift: -0.01 },
    joint: {
      name: "waist",
      parent: "pelvis",
      at: "navel",
      ...RISING,
      torque: 2,
      range: { middle: [12, 0], swing: 28, twist: 20 },
    },
  },
  {
    name: "chest",
    segment: "upperTrunk",
    side: 1,
    form: { type: "trunk", radius: 0.068, length: 0.205, shift: -0.018 },
    joint: {
      name: "spine",
      parent: "abdomen",
      at: "xiphoid",
      ...RISING,
      torque: 1.6,
      range: { middle: [8, 0], swing: 24, twist: 25 },
    },
  },
  {
    name: "head",
    segment: "head",
    side: 1,
    form: { type: "limb", radius: 0.052, length: 0.15, shift: -0.005 },
    joint: {
      name: "neck",
      parent: "chest",
      at: "neck",
      ...RISING,
      torque: 0.3,
      range: { middle: [0, 0], swing: 45, twist: 65 },
    },
  },
];

function limbs(on: Side): Bone[] {
  const side = on === "left" ? 1 : -1;
  return [
    {
      name: `${on}UpperArm`,
      segment: "upperArm",
      side,
      form: { type: "limb", radius: 0.027, length: 0.21 },
      joint: {
        name: `${on}Shoulder`,
        parent: "chest",
        at: "shoulder",
        ...HANGING,
        torque: 0.55,
        range: { middle: [45, 55], swing: 105, twist: 90 },
      },
    },
    {
      name: `${on}Forearm`,
      segment: "forearm",
      side,
      form: { type: "limb", radius: 0.022, length: 0.18 },
      joint: {
        name: `${on}Elbow`,
        parent: `${on}UpperArm`,
        at: "elbow",
        ...HANGING,
        torque: 0.4,
        range: { bend: [0, 145] },
      },
    },
    {
      name: `${on}Hand`,
      segment: "hand",
      side,
      form: { type: "limb", radius: 0.02, length: 0.1, shift: -0.02 },
      joint: {
        name: `${on}Wrist`,
        parent: `${on}Forearm`,
        at: "wrist",
        ...HANGING,
        torque: 0.1,
        range: { middle: [0, 0], swing: 50, twist: 70 },
      },
    },
    {
      name: `${on}Thigh`,
      segment: "thigh",
      side,
      form: { type: "limb", radius: 0.042, length: 0.29 },
      joint: {
        name: `${on}Hip`,
        parent: "pelvis",
        at: "hip",
        ...HANGING,
        torque: 1.6,
        range: { middle: [45, 15], swing: 70, twist: 45 },
      },
    },
    {
      name: `${on}Shank`,
      segment: "shank",
      side,
      form: { type: "limb", radius: 0.031, length: 0.275 },
      joint: {
        name: `${on}Knee`,
        parent: `${on}Thigh`,
        at: "knee",
        along: DOWN,
        toward: [0, 0, -1],
        torque: 1.5,
        range: { bend: [0, 145] },
      },
    },
    {
      name: `${on}Foot`,
      segment: "foot",
      side,
      form: { type: "box", size: [0.055, 0.039, 0.15] },
      joint: {
        name: `${on}Ankle`,
        parent: `${on}Shank`,
        at: "ankle",
        ...HANGING,
        torque: 1,
        range: { bend: [-45, 30] },
      },
    },
  ];
}

/** Each comes after the one that it hangs from. */
export const BONES: readonly Bone[] = [...MIDLINE, ...limbs("left"), ...limbs("right")];

export type JointedBone = Bone & { readonly joint: Articulation };

export const JOINTED_BONES = BONES.filter((bone): bone is JointedBone => bone.joint !== undefined);
