import { quat, type Quat } from "../../math/index.ts";
import type { Motor } from "../../schema/index.ts";
import type { RagdollSettings } from "./format.ts";
import { middleOf, STRAIGHT, turnOf, type Posture } from "./posture.ts";
import { BONES, type BallRange, type JointedBone } from "./skeleton.ts";

export function massOf({ mass, height }: RagdollSettings): number {
  const scale = height / 1.75;
  return mass ?? 75 * scale * scale * scale;
}

/** A bone's turn from standing on the origin, when the doll is made. */
function firstTurnOf(doll: RagdollSettings, name: string): Quat {
  const bone = BONES.find((each) => each.name === name)!;
  if (!bone.joint) return doll.rotation;
  const own = turnOf(bone as JointedBone, doll.pose?.[bone.joint.name] ?? STRAIGHT);
  return quat.multiply(firstTurnOf(doll, bone.joint.parent), own);
}

/** A posture, and how firmly it is held. With no strength, a motor is only the joint's friction. */
export interface Effort {
  readonly posture: Posture;
  readonly strength: number;
}

function torqueOf(doll: RagdollSettings, { joint }: JointedBone, { strength }: Effort): number {
  return (strength || doll.jointFriction) * joint.torque * massOf(doll) * doll.height;
}

export function hingeMotor(doll: RagdollSettings, bone: JointedBone, effort: Effort): Motor {
  const maxForce = torqueOf(doll, bone, effort);
  const { bend } = effort.posture[bone.joint.name] ?? STRAIGHT;
  return effort.strength ? { target: bend, maxForce } : { speed: 0, maxForce };
}

export function ballMotor(
  doll: RagdollSettings,
  bone: JointedBone,
  range: BallRange,
  effort: Effort,
): { target?: Quat; maxForce: number } {
  const maxForce = torqueOf(doll, bone, effort);
  if (!effort.strength) return { maxForce };
  const wanted = turnOf(bone, effort.posture[bone.joint.name] ?? STRAIGHT);
  // A ball joint is at zero in the middle of its cone.
  const turn = quat.multiply(wanted, quat.conjugate(middleOf(bone, range)));
  const axes = firstTurnOf(doll, bone.joint.parent);
  return { target: quat.multiply(axes, quat.multiply(turn, quat.conjugate(axes))), maxForce };
}
