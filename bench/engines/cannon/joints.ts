import { inverse, rotate, toLocal } from "../../vectors.ts";
import type { FullJoint } from "../defaults.ts";
import { Unsupported } from "../engine.ts";
import { C, vec } from "./library.ts";

const UNBOUNDED = 1e30;

export function createJoint(j: FullJoint, [a, b]: C.Body[], rate: number): C.Constraint {
  if (j.type === "slider") throw new Unsupported("a slider");
  if (j.limits || j.twist) throw new Unsupported("hinge and twist limits");
  const poses = [a, b].map((body) => ({
    position: body.position.toArray(),
    rotation: body.quaternion.toArray(),
  }));
  const [pivotA, pivotB] = poses.map((pose) => vec(toLocal(pose, j.anchor)));
  const [axisA, axisB] = poses.map((pose) => vec(rotate(inverse(pose.rotation), j.axis)));
  const options = { pivotA, pivotB, axisA, axisB, maxForce: UNBOUNDED };
  if (j.type === "fixed") return new C.LockConstraint(a, b, options);
  if (j.type === "ball") {
    return j.swing === undefined
      ? new C.PointToPointConstraint(a, pivotA, b, pivotB, UNBOUNDED)
      : new C.ConeTwistConstraint(a, b, { ...options, angle: j.swing, twistAngle: Math.PI });
  }
  const hinge = new C.HingeConstraint(a, b, options);
  if (j.motor) {
    if ("target" in j.motor) throw new Unsupported("a motor with a target");
    hinge.enableMotor();
    // Its motor turns the first body against the second, and its bound is an impulse.
    hinge.setMotorSpeed(-j.motor.speed);
    hinge.setMotorMaxForce(j.motor.maxForce / rate);
  }
  return hinge;
}
