import { quat, type Quat } from "../../math/index.ts";
import type { RagdollSettings } from "./format.ts";
import { middleOf, STRAIGHT, turnOf, type Posture } from "./posture.ts";
import { BONES, type JointedBone } from "./skeleton.ts";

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

/** The motor that pulls a joint to a posture or, with no strength, is only its friction. */
export function motorOf(
  doll: RagdollSettings,
  bone: JointedBone,
  posture: Posture,
  strength: number,
) {
  const { name, parent, torque, range } = bone.joint;
  const maxForce = (strength || doll.jointFriction) * torque * massOf(doll) * doll.height;
  const angles = posture[name] ?? STRAIGHT;
  if ("bend" in range) return strength ? { target: angles.bend, maxForce } : { speed: 0, maxForce };
  if (!strength) return { maxForce };
  // A ball joint is at zero in the middle of its cone.
  const turn = quat.multiply(turnOf(bone, angles), quat.conjugate(middleOf(bone, range)));
  const axes = firstTurnOf(doll, parent);
  return { target: quat.multiply(axes, quat.multiply(turn, quat.conjugate(axes))), maxForce };
}
