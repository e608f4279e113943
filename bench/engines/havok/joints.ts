import type { ConstraintAxis, HP_BodyId, HP_ConstraintId } from "@babylonjs/havok";
import type { Motor } from "../../scene.ts";
import { inverse, multiply, rotate, toLocal, type Vec3 } from "../../vectors.ts";
import type { FullJoint } from "../defaults.ts";
import { H, poseOf, value } from "./library.ts";

const { LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_X, ANGULAR_Y, ANGULAR_Z } = H.ConstraintAxis;
const LOCKED = {
  fixed: [LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_X, ANGULAR_Y, ANGULAR_Z],
  hinge: [LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_Y, ANGULAR_Z],
  slider: [LINEAR_Y, LINEAR_Z, ANGULAR_X, ANGULAR_Y, ANGULAR_Z],
  ball: [LINEAR_X, LINEAR_Y, LINEAR_Z],
};

function localAnchor(body: HP_BodyId, j: FullJoint): [Vec3, Vec3, Vec3] {
  const pose = poseOf(body);
  const frame = multiply(inverse(pose.rotation), j.frame);
  return [toLocal(pose, j.anchor), rotate(frame, [1, 0, 0]), rotate(frame, [0, 1, 0])];
}

function limit(id: HP_ConstraintId, axis: ConstraintAxis, [low, high]: [number, number]): void {
  H.HP_Constraint_SetAxisMode(id, axis, H.ConstraintAxisLimitMode.LIMITED);
  H.HP_Constraint_SetAxisMinLimit(id, axis, low);
  H.HP_Constraint_SetAxisMaxLimit(id, axis, high);
}

function drive(id: HP_ConstraintId, axis: ConstraintAxis, motor: Motor): void {
  const { VELOCITY, POSITION } = H.ConstraintMotorType;
  H.HP_Constraint_SetAxisMotorType(id, axis, "speed" in motor ? VELOCITY : POSITION);
  H.HP_Constraint_SetAxisMotorTarget(id, axis, "speed" in motor ? motor.speed : motor.target);
  H.HP_Constraint_SetAxisMotorMaxForce(id, axis, motor.maxForce);
}

export function createJoint(j: FullJoint, [parent, child]: HP_BodyId[]): HP_ConstraintId {
  const id = value(H.HP_Constraint_Create());
  H.HP_Constraint_SetParentBody(id, parent);
  H.HP_Constraint_SetChildBody(id, child);
  H.HP_Constraint_SetAnchorInParent(id, ...localAnchor(parent, j));
  H.HP_Constraint_SetAnchorInChild(id, ...localAnchor(child, j));
  for (const axis of LOCKED[j.type])
    H.HP_Constraint_SetAxisMode(id, axis, H.ConstraintAxisLimitMode.LOCKED);
  const free = j.type === "slider" ? LINEAR_X : ANGULAR_X;
  if (j.limits) limit(id, free, j.limits);
  if (j.twist) limit(id, ANGULAR_X, j.twist);
  if (j.swing !== undefined)
    for (const axis of [ANGULAR_Y, ANGULAR_Z]) limit(id, axis, [-j.swing, j.swing]);
  if (j.motor) drive(id, free, j.motor);
  H.HP_Constraint_SetCollisionsEnabled(id, 0);
  H.HP_Constraint_SetEnabled(id, 1);
  return id;
}

export function releaseJoint(id: HP_ConstraintId): void {
  H.HP_Constraint_SetEnabled(id, 0);
  H.HP_Constraint_Release(id);
}
