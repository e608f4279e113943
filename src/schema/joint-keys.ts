import * as z from "zod/mini";
import { convert } from "./field.ts";
import { optional } from "./help.ts";
import { checkSpring, freedomKeys, limitsOf, springKeys } from "./joint-parts.ts";
import { LIMITS } from "./limits.ts";
import type { Notation } from "./notation.ts";
import { numberIn, strength } from "./numbers.ts";
import { mustBeOneOf } from "./wording.ts";

/** At a right angle about Y, Euler angles cannot tell a turn about X from one about Z. */
export const MAX_MIDDLE_ANGLE = (85 / 180) * Math.PI;

const breaking = {
  breakForce: optional(strength, "It breaks under more than this, in N. Default: never."),
  breakTorque: optional(strength, "It breaks under more than this, in N·m. Default: never."),
};

function lockable<Keys extends z.core.$ZodShape>(keys: Keys, what: string) {
  const state = z.union([z.strictObject(keys), z.enum(["locked", "free"])], {
    error: ({ input }) => mustBeOneOf(["locked", "free"], input),
  });
  return optional(
    state,
    `${what}: "locked" (the default), "free", or limits, a motor and a spring.`,
  );
}

/** For each type of joint, the keys that can be changed after it is made. */
export function adjustableKeys<Angle, Rotation>({ angleIn, rotation }: Notation<Angle, Rotation>) {
  const spin = angleIn(LIMITS.angularVelocity);
  const speed = numberIn(LIMITS.velocity);
  const length = numberIn(LIMITS.length);
  const angle = angleIn(LIMITS.angle);
  const middleAngle = angleIn({ min: -MAX_MIDDLE_ANGLE, max: MAX_MIDDLE_ANGLE, unit: "rad (85°)" });
  const turning = freedomKeys({ value: angle, speed: spin, unit: "rad" });
  const sliding = freedomKeys({ value: numberIn(LIMITS.position), speed, unit: "m" });

  const ballMotor = z.strictObject({
    target: optional(
      rotation,
      "The second body's turn from the joint's zero, in the world's axes when it was made. Without one, the motor is friction.",
    ),
    maxForce: optional(strength, "In N·m. Default: unlimited."),
  });

  return {
    fixed: breaking,
    hinge: { ...turning, ...breaking },
    slider: { ...sliding, ...breaking },
    ball: {
      swing: optional(
        angleIn({ min: 0, max: Math.PI, unit: "rad" }),
        "The half-angle of the cone that holds the axis. Default: no cone.",
      ),
      twist: optional(limitsOf(angle), "[low, high], about the axis. Default: free."),
      motor: optional(ballMotor, "Turns it to a target, or resists turning."),
      spring: optional(
        convert(z.strictObject(springKeys), checkSpring),
        "Pulls it to the motor's target, or else to zero.",
      ),
      ...breaking,
    },
    distance: {
      length: optional(length, "In metres. Default: the distance at which it is made."),
      ...freedomKeys({ value: length, speed, unit: "m" }),
      ...breaking,
    },
    wheel: {
      suspension: optional(z.strictObject(sliding), 'Travel along "up". Default: locked.'),
      steering: optional(z.strictObject(turning), 'Turning about "up". Default: locked.'),
      motor: turning.motor,
      ...breaking,
    },
    sixAxis: {
      x: lockable(sliding, "Along X"),
      y: lockable(sliding, "Along Y"),
      z: lockable(sliding, "Along Z"),
      rx: lockable(turning, "About X"),
      ry: lockable(
        freedomKeys({ value: middleAngle, speed: spin, unit: "rad" }),
        "About Y, within 85°",
      ),
      rz: lockable(turning, "About Z"),
      ...breaking,
    },
  };
}
