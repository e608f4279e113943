import { atan2, quat, vec3, type Quat } from "../../math/index.ts";
import { DEGREE } from "../../math/trigonometry.ts";
import type { BallRange, JointedBone, JointName } from "./skeleton.ts";

/** One joint's angles from standing, in radians. Equal angles left and right are mirror images. */
export interface JointAngles {
  readonly bend: number;
  readonly spread: number;
  readonly twist: number;
}

export type Posture = Partial<Record<JointName, JointAngles>>;

export const STRAIGHT: JointAngles = { bend: 0, spread: 0, twist: 0 };

/** How a bone is turned from its parent, in the axes of the standing body. */
export function turnOf({ joint, side }: JointedBone, { bend, spread, twist }: JointAngles): Quat {
  const lean = vec3.addScaled(vec3.scale(joint.toward, bend), vec3.X, side * spread);
  const swing = quat.fromRotationVector(vec3.cross(joint.along, lean));
  return quat.multiply(swing, quat.fromAxisAngle(vec3.Y, side * twist));
}

/** The turn that puts a bone in the middle of its cone. */
export function middleOf(bone: JointedBone, { middle }: BallRange): Quat {
  return turnOf(bone, { bend: middle[0] * DEGREE, spread: middle[1] * DEGREE, twist: 0 });
}

/** Why a human joint cannot take these angles, if it cannot. */
export function findOverreach(bone: JointedBone, angles: JointAngles): string | undefined {
  const { range } = bone.joint;
  const beyond = (angle: number, most: number): number => Math.ceil(angle / DEGREE - most - 1e-6);
  if ("bend" in range) {
    const [low, high] = range.bend;
    if (angles.spread !== 0 || angles.twist !== 0)
      return "this joint is a hinge, which only bends.";
    const isInside = beyond(angles.bend, high) <= 0 && beyond(-angles.bend, -low) <= 0;
    return isInside ? undefined : `this joint bends from ${low}° to ${high}°.`;
  }
  const [x, y, z, w] = quat.multiply(quat.conjugate(middleOf(bone, range)), turnOf(bone, angles));
  const swing = beyond(2 * atan2(Math.sqrt(x * x + z * z), Math.sqrt(y * y + w * w)), range.swing);
  if (swing > 0) return `this bend and spread lie ${swing}° outside what the joint can reach.`;
  const twist = beyond(2 * atan2(Math.abs(y), Math.abs(w)), range.twist);
  return twist > 0 ? `this twists the joint ${twist}° further than it goes.` : undefined;
}

type Degrees = readonly [bend: number, spread?: number];

function symmetric(joints: Record<string, Degrees>): Posture {
  const entries = Object.entries(joints).flatMap(([name, [bend, spread = 0]]) => {
    const angles = { bend: bend * DEGREE, spread: spread * DEGREE, twist: 0 };
    const names = /^[A-Z]/.test(name) ? [`left${name}`, `right${name}`] : [name];
    return names.map((each) => [each, angles]);
  });
  return Object.fromEntries(entries) as Posture;
}

export const NAMED_POSTURES = {
  stand: {},
  tPose: symmetric({ Shoulder: [0, 90] }),
  star: symmetric({ Shoulder: [0, 125], Hip: [0, 30] }),
  sit: symmetric({ Hip: [90, 5], Knee: [90], Shoulder: [15, 5], Elbow: [55] }),
  curl: symmetric({
    waist: [25],
    spine: [20],
    neck: [30],
    Hip: [100, 10],
    Knee: [130],
    Shoulder: [35, 20],
    Elbow: [110],
  }),
} satisfies Record<string, Posture>;
