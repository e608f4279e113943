export type Side = "left" | "right";
export const SIDES = ["left", "right"] as const;

const MIDLINE_ROLES = ["hips", "spine", "chest", "neck", "head"] as const;
export const ARM_PARTS = ["UpperArm", "LowerArm", "Hand"] as const;
export const LEG_PARTS = ["UpperLeg", "LowerLeg", "Foot", "Toes"] as const;

export type LimbPart = (typeof ARM_PARTS)[number] | (typeof LEG_PARTS)[number];

/** What a bone is to a humanoid, by VRM's name. Each bone starts at its joint nearer the hips. */
export type Role = (typeof MIDLINE_ROLES)[number] | `${Side}${LimbPart}`;

export const ROLES: readonly Role[] = [
  ...MIDLINE_ROLES,
  ...SIDES.flatMap((side) => [...ARM_PARTS, ...LEG_PARTS].map((part) => `${side}${part}` as const)),
];

/** The node that plays each role. */
export type Roles = { [Name in Role]?: number };
