// Every type of joint, as what is done to each of the kernel's coordinates.
import { MAX_MIDDLE_ANGLE } from "../../schema/joint-keys.ts";
import type { Freedom, JointSettings } from "../../schema/index.ts";
import { JointAxisLayout as Axis, JointKind } from "../generated/layout.ts";
import type { Kernel } from "../kernel.ts";
import type { Placement } from "./frames.ts";

/** The kernel's coordinates. A ball joint has `TWIST` and `SWING`, then three for its pose. */
export const [TRAVEL, TWIST, SWING, SPIN] = [0, 3, 4, 5];

const UNLIMITED = 1e30;
const lockedAt = (value: number): Freedom => ({ limits: [value, value] });
const LOCKED = lockedAt(0);
const PINNED = [LOCKED, LOCKED, LOCKED];

export const kindOf = ({ type }: JointSettings): number =>
  type === "ball" ? JointKind.Ball : type === "distance" ? JointKind.Distance : JointKind.Frames;

/** A coordinate that is left out is not solved at all. An empty one is at least followed round. */
export function freedomsOf(joint: JointSettings, placement: Placement): (Freedom | undefined)[] {
  switch (joint.type) {
    case "fixed":
      return [...PINNED, LOCKED, LOCKED, LOCKED];
    case "hinge":
      return [...PINNED, LOCKED, LOCKED, joint];
    case "slider":
      return [joint, LOCKED, LOCKED, LOCKED, LOCKED, LOCKED];
    case "wheel": {
      const { suspension = LOCKED, steering = LOCKED, motor } = joint;
      return [suspension, LOCKED, LOCKED, steering, lockedAt(placement.camber), { motor }];
    }
    case "sixAxis": {
      const parts = [joint.x, joint.y, joint.z, joint.rx, joint.ry, joint.rz].map(
        (part = "locked") => (part === "locked" ? LOCKED : part === "free" ? undefined : part),
      );
      // At a right angle about Y, a turn about X cannot be told from one about Z.
      if (parts.slice(3).some(Boolean))
        parts[4] = {
          ...parts[4],
          limits: parts[4]?.limits ?? [-MAX_MIDDLE_ANGLE, MAX_MIDDLE_ANGLE],
        };
      return parts;
    }
    case "distance": {
      const { limits, motor, spring, length = placement.startLength } = joint;
      if (!limits && !motor && !spring) return [lockedAt(length)];
      return [{ limits, motor, spring: spring && { ...spring, target: spring.target ?? length } }];
    }
    case "ball": {
      const { swing, twist, motor, spring } = joint;
      const aim = motor?.target ? { target: 0 } : { speed: 0 };
      const pose = (motor || spring) && {
        motor: motor && { ...aim, maxForce: motor.maxForce },
        spring,
      };
      const cone: Freedom | undefined = swing === undefined ? undefined : { limits: [-1e3, swing] };
      return [...PINNED, twist && { limits: twist }, cone, pose, pose, pose];
    }
  }
}

export const isLocked = ({ limits }: Freedom): boolean => !!limits && limits[0] === limits[1];

/** Writes one coordinate's settings. Its impulses stay, unless what made them has gone. */
export function writeAxis({ floats }: Kernel, at: number, freedom: Freedom): void {
  const { limits } = freedom;
  const { motor, spring }: Freedom = isLocked(freedom) ? {} : freedom;
  const [low, high] = (limits ?? [0, 0]).map(Math.fround);
  if (
    low !== floats[at + Axis.low] ||
    high !== floats[at + Axis.high] ||
    !floats[at + Axis.isLimited] !== !limits
  ) {
    floats[at + Axis.impulse] = 0;
  }
  if (!motor) floats[at + Axis.motorImpulse] = 0;
  if (!spring) floats[at + Axis.springImpulse] = 0;
  floats[at + Axis.low] = low;
  floats[at + Axis.high] = high;
  floats[at + Axis.isLimited] = Number(!!limits);

  const isServo = motor?.target !== undefined;
  floats[at + Axis.isServo] = Number(isServo);
  floats[at + Axis.target] = motor?.target ?? 0;
  floats[at + Axis.speed] = motor?.speed ?? (isServo ? UNLIMITED : 0);
  floats[at + Axis.maxForce] = motor ? (motor.maxForce ?? UNLIMITED) : 0;

  const omega = 2 * Math.PI * (spring?.frequency ?? 0);
  floats[at + Axis.isTuned] = Number(spring?.frequency !== undefined);
  floats[at + Axis.stiffness] = spring?.stiffness ?? omega * omega;
  floats[at + Axis.damping] = spring?.damping ?? 2 * omega * (spring?.dampingRatio ?? 0);
  floats[at + Axis.restPosition] = spring?.target ?? 0;
}
