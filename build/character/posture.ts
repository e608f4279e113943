import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from "../../src/math/index.ts";
import {
  ANKLE_TO_BALL,
  centerOf,
  type Figure,
  figureOf,
  HIP_SPREAD,
  INDEX,
  JOINTS,
  LEG_BONE,
  SIDES,
} from "./skeleton.ts";

export interface Foot {
  readonly ball: ReadonlyVec3;
  /** Pitches in the world, in radians. Positive lifts the heel. */
  readonly heel: number;
  readonly toes: number;
}

export interface Arm {
  /** Forwards from hanging along the trunk, in radians. */
  readonly swing: number;
  readonly elbow: number;
  readonly wrist?: number;
}

/** What a pose must achieve. Pairs are left and then right. */
export interface Posture {
  /** The whole body's centre of mass. */
  readonly center: ReadonlyVec3;
  /** Of the hips, forwards, in radians. */
  readonly pitch: number;
  readonly arms: readonly Arm[];
  readonly feet: readonly Foot[];
}

/** At ease, with the knees just unlocked. */
export const STANDING: Posture = {
  center: [0, 0.965, 0.05],
  pitch: 0.02,
  arms: SIDES.map(() => ({ swing: 0, elbow: 0.15 })),
  feet: SIDES.map(({ sign }) => ({
    ball: [HIP_SPREAD * sign, 0, ANKLE_TO_BALL[2]],
    heel: 0,
    toes: 0,
  })),
};

/** Arms hang a little away from the body, in radians down from level. */
const ARM_DROP = 1.45;

function pitched(angle: number): ReadonlyQuat {
  return [Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)];
}

export function pitchAbout(point: ReadonlyVec3, pivot: ReadonlyVec3, angle: number): ReadonlyVec3 {
  return vec3.add(pivot, quat.rotate(pitched(angle), vec3.subtract(point, pivot)));
}

/** The whole posture, tipped forwards as one rigid body. */
export function tipped(posture: Posture, pivot: ReadonlyVec3, angle: number): Posture {
  return {
    ...posture,
    center: pitchAbout(posture.center, pivot, angle),
    pitch: posture.pitch + angle,
    feet: posture.feet.map(({ ball, heel, toes }) => ({
      ball: pitchAbout(ball, pivot, angle),
      heel: heel + angle,
      toes: toes + angle,
    })),
  };
}

/**
 * Moves the hips, with the feet held by IK, until the centre of mass is where it should be. `guess`
 * is about where they are from it.
 */
export function solve(
  { center, pitch, arms, feet }: Posture,
  guess: ReadonlyVec3 = vec3.ZERO,
): Figure {
  const trunk = pitched(pitch);
  const turns = JOINTS.map(() => trunk);
  const ankles = SIDES.map(({ side, sign }, limb) => {
    const { swing, elbow, wrist = 0 } = arms[limb];
    const drop = quat.fromAxisAngle(vec3.Z, -sign * ARM_DROP);
    const raised = (angle: number): ReadonlyQuat => quat.multiply(pitched(pitch - angle), drop);
    turns[INDEX[`${side}Arm`]] = raised(swing);
    turns[INDEX[`${side}ForeArm`]] = raised(swing + elbow);
    turns[INDEX[`${side}Hand`]] = raised(swing + elbow + wrist);
    const { ball, heel, toes } = feet[limb];
    turns[INDEX[`${side}Foot`]] = pitched(heel);
    turns[INDEX[`${side}ToeBase`]] = pitched(toes);
    return vec3.subtract(ball, quat.rotate(pitched(heel), ANKLE_TO_BALL));
  });

  for (let root = vec3.add(center, guess), round = 0; round < 200; round++) {
    const reaches = SIDES.map(({ side }, limb) => {
      const [thigh, shank] = [INDEX[`${side}UpLeg`], INDEX[`${side}Leg`]];
      const hip = vec3.add(root, quat.rotate(trunk, JOINTS[thigh].offset));
      const [x, y, z] = quat.rotate(quat.conjugate(trunk), vec3.subtract(ankles[limb], hip));
      const reach = Math.hypot(x, y, z) / (2 * LEG_BONE);
      const bend = Math.acos(Math.min(reach, 1));
      const sideways = quat.fromAxisAngle(vec3.Z, Math.atan2(x, Math.hypot(y, z)));
      const aim = quat.multiply(pitched(pitch + Math.atan2(-z, -y)), sideways);
      turns[thigh] = quat.multiply(aim, pitched(-bend));
      turns[shank] = quat.multiply(aim, pitched(bend));
      return reach;
    });
    const figure = figureOf(root, turns);
    const miss = vec3.subtract(center, centerOf(figure));
    if (vec3.length(miss) < 1e-8 && Math.max(...reaches) <= 1) return figure;
    root = vec3.add(root, miss);
  }
  throw new Error("The legs are too short for this motion. Ask for less.");
}
