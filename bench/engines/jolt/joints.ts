import type { Motor } from "../../scene.ts";
import { rotate } from "../../vectors.ts";
import { servoFrequency, type FullJoint } from "../defaults.ts";
import { Unsupported } from "../engine.ts";
import { J, point, vec, type Jolt } from "./library.ts";

const normalOf = (j: FullJoint): Jolt.Vec3 => vec(rotate(j.frame, [0, 1, 0]));

function swingTwistSettings(j: FullJoint): Jolt.TwoBodyConstraintSettings {
  const settings = new J.SwingTwistConstraintSettings();
  settings.mPosition1 = settings.mPosition2 = point(j.anchor);
  settings.mTwistAxis1 = settings.mTwistAxis2 = vec(j.axis);
  settings.mPlaneAxis1 = settings.mPlaneAxis2 = normalOf(j);
  settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = j.swing ?? Math.PI;
  [settings.mTwistMinAngle, settings.mTwistMaxAngle] = j.twist ?? [-Math.PI, Math.PI];
  return settings;
}

function oneAxisSettings(
  j: FullJoint,
): Jolt.HingeConstraintSettings | Jolt.SliderConstraintSettings {
  let settings;
  if (j.type === "hinge") {
    settings = new J.HingeConstraintSettings();
    settings.mHingeAxis1 = settings.mHingeAxis2 = vec(j.axis);
  } else {
    settings = new J.SliderConstraintSettings();
    settings.mSliderAxis1 = settings.mSliderAxis2 = vec(j.axis);
  }
  settings.mNormalAxis1 = settings.mNormalAxis2 = normalOf(j);
  if (j.limits) {
    const [low, high] = j.limits;
    if (low > 0 || high < 0) throw new Unsupported("limits that exclude the starting pose");
    if (j.type === "hinge" && Math.max(-low, high) > Math.PI)
      throw new Unsupported("hinge limits beyond half a turn");
    [settings.mLimitsMin, settings.mLimitsMax] = j.limits;
  }
  return settings;
}

const ANCHORED = {
  fixed: () => new J.FixedConstraintSettings(),
  ball: () => new J.PointConstraintSettings(),
  hinge: oneAxisSettings,
  slider: oneAxisSettings,
};

function jointSettings(j: FullJoint): Jolt.TwoBodyConstraintSettings {
  if (j.type === "ball" && (j.twist || j.swing !== undefined)) return swingTwistSettings(j);
  const settings = ANCHORED[j.type](j);
  settings.mPoint1 = settings.mPoint2 = point(j.anchor);
  return settings;
}

function drive(
  joint: Jolt.HingeConstraint | Jolt.SliderConstraint,
  motor: Motor,
  rate: number,
): void {
  const settings = joint.GetMotorSettings();
  settings.mMinForceLimit = settings.mMinTorqueLimit = -motor.maxForce;
  settings.mMaxForceLimit = settings.mMaxTorqueLimit = motor.maxForce;
  settings.mSpringSettings.mFrequency = servoFrequency(rate);
  joint.SetMotorState("speed" in motor ? J.EMotorState_Velocity : J.EMotorState_Position);
  if (joint instanceof J.HingeConstraint) {
    if ("speed" in motor) joint.SetTargetAngularVelocity(motor.speed);
    else joint.SetTargetAngle(motor.target);
  } else if ("speed" in motor) joint.SetTargetVelocity(motor.speed);
  else joint.SetTargetPosition(motor.target);
}

export function createJoint(
  j: FullJoint,
  [first, second]: Jolt.Body[],
  rate: number,
): Jolt.Constraint {
  const settings = jointSettings(j);
  const constraint = settings.Create(first, second);
  J.destroy(settings);
  if (j.motor)
    drive(
      J.castObject(constraint, j.type === "hinge" ? J.HingeConstraint : J.SliderConstraint),
      j.motor,
      rate,
    );
  return constraint;
}

/** Jolt lets jointed bodies collide unless a group filter says otherwise. */
export class JointFilter {
  readonly #subgroups = new Map<string, number>();
  readonly #table?: Jolt.GroupFilterTable;

  constructor(joints: FullJoint[]) {
    const names = [...new Set(joints.flatMap((joint) => joint.bodies))];
    if (names.length === 0) return;
    names.forEach((name, i) => this.#subgroups.set(name, i));
    this.#table = new J.GroupFilterTable(names.length);
    for (const { bodies } of joints)
      this.#table.DisableCollision(
        this.#subgroups.get(bodies[0])!,
        this.#subgroups.get(bodies[1])!,
      );
  }

  assign(name: string, group: Jolt.CollisionGroup): void {
    const subgroup = this.#subgroups.get(name);
    if (!this.#table || subgroup === undefined) return;
    group.SetGroupFilter(this.#table);
    group.SetGroupID(0);
    group.SetSubGroupID(subgroup);
  }
}
