import type { Motor } from "../../scene.ts";
import { IDENTITY, ZERO, inverse, multiply, toLocal } from "../../vectors.ts";
import { servoFrequency, type FullJoint } from "../defaults.ts";
import { R, poseOf, quat, vec } from "./library.ts";

// Anchors and frames are set afterwards, so that the joint reads zero in the starting pose.
const O = vec(ZERO);
const JOINTS = {
  fixed: () => R.JointData.fixed(O, quat(IDENTITY), O, quat(IDENTITY)),
  hinge: () => R.JointData.revolute(O, O, vec([1, 0, 0])),
  slider: () => R.JointData.prismatic(O, O, vec([1, 0, 0])),
  ball: () => R.JointData.spherical(O, O),
};

function localFrame(body: R.RigidBody, j: FullJoint): [R.Vector, R.Rotation] {
  const pose = poseOf(body);
  return [vec(toLocal(pose, j.anchor)), quat(multiply(inverse(pose.rotation), j.frame))];
}

function drive(joint: R.UnitImpulseJoint, motor: Motor, rate: number): void {
  const omega = 2 * Math.PI * servoFrequency(rate);
  if ("speed" in motor) joint.configureMotorVelocity(motor.speed, 1e6);
  else joint.configureMotorPosition(motor.target, omega * omega, 2 * omega);
  joint.setMotorMaxForce(motor.maxForce);
}

export function createJoint(
  world: R.World,
  j: FullJoint,
  [first, second]: R.RigidBody[],
  rate: number,
): void {
  const joint = world.createImpulseJoint(JOINTS[j.type](), first, second, true);
  joint.setLocalFrame1(...localFrame(first, j));
  joint.setLocalFrame2(...localFrame(second, j));
  joint.setContactsEnabled(false);
  if (j.limits) (joint as R.UnitImpulseJoint).setLimits(...j.limits);
  if (j.motor) drive(joint as R.UnitImpulseJoint, j.motor, rate);
  // Only the raw set limits a ball joint, and only axis by axis: the cone becomes a pyramid.
  const limit = (axis: number, low: number, high: number) =>
    world.impulseJoints.raw.jointSetLimits(joint.handle, axis, low, high);
  if (j.twist) limit(R.JointAxis.AngX, ...j.twist);
  if (j.swing !== undefined)
    for (const axis of [R.JointAxis.AngY, R.JointAxis.AngZ]) limit(axis, -j.swing, j.swing);
}
