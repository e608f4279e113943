import * as z from "zod/mini";
import { convert, Refusal } from "./field.ts";
import { optional } from "./help.ts";
import { LIMITS } from "./limits.ts";
import { numberIn, strength } from "./numbers.ts";
import { pairOf } from "./pair.ts";

export type Limits = [low: number, high: number];

/** It has a speed, a target or both. */
export interface Motor {
  speed?: number | undefined;
  target?: number | undefined;
  maxForce?: number | undefined;
}

/** It has either a stiffness or a frequency. */
export interface Spring {
  stiffness?: number | undefined;
  damping?: number | undefined;
  frequency?: number | undefined;
  dampingRatio?: number | undefined;
  target?: number | undefined;
}

/** What acts on one way in which a joint can move. */
export interface Freedom {
  limits?: Limits | undefined;
  motor?: Motor | undefined;
  spring?: Spring | undefined;
}

/** What a freedom is measured in: metres or radians. */
export interface Measure<Input> {
  readonly value: z.ZodMiniType<number, Input>;
  readonly speed: z.ZodMiniType<number, Input>;
  readonly unit: "m" | "rad";
}

const show = (value: number): number => Number(value.toPrecision(6));

export function limitsOf<Input>(value: z.ZodMiniType<number, Input>) {
  return convert(pairOf(value, "2 numbers, [low, high]"), ([low, high]): Limits | Refusal =>
    low <= high
      ? [low, high]
      : new Refusal(
          `the limits are reversed: ${show(low)} is above ${show(high)}. Write [low, high].`,
        ),
  );
}

function checkMotor(motor: Motor): Motor | Refusal {
  const { speed, target } = motor;
  if (speed === undefined && target === undefined) {
    return new Refusal('give "speed", "target" or both. A speed of 0 makes a brake.');
  }
  if (target === undefined || (speed ?? 0) >= 0) return motor;
  return new Refusal(
    "with a target, it is the most that the motor may use, and cannot be negative.",
    ["speed"],
  );
}

export const springKeys = {
  stiffness: optional(strength, "In N/m, or N·m/rad for a turn."),
  damping: optional(strength, 'With "stiffness": in N·s/m, or N·m·s/rad. Default: 0.'),
  frequency: optional(
    numberIn(LIMITS.frequency),
    'In hertz, for the mass that it moves, in place of "stiffness".',
  ),
  dampingRatio: optional(
    numberIn(LIMITS.dampingRatio),
    'With "frequency": 1 just stops it from swinging. Default: 0.',
  ),
};

export function checkSpring<Written extends Spring>(spring: Written): Written | Refusal {
  const { stiffness, damping, frequency, dampingRatio } = spring;
  if ((stiffness === undefined) === (frequency === undefined)) {
    return new Refusal('give its strength as either "stiffness" or "frequency".');
  }
  if (frequency !== undefined && damping !== undefined) {
    return new Refusal('with "frequency", give "dampingRatio".', ["damping"]);
  }
  if (stiffness !== undefined && dampingRatio !== undefined) {
    return new Refusal('with "stiffness", give "damping".', ["dampingRatio"]);
  }
  return spring;
}

export function freedomKeys<Input>({ value, speed, unit }: Measure<Input>) {
  const motor = z.strictObject({
    speed: optional(
      speed,
      `In ${unit}/s. With a target, the most that it uses. 0 alone is a brake.`,
    ),
    target: optional(value, `Where it goes and stays, in ${unit}.`),
    maxForce: optional(strength, `In ${unit === "m" ? "N" : "N·m"}. Default: unlimited.`),
  });
  const spring = z.strictObject({
    ...springKeys,
    target: optional(
      value,
      `Where it rests, in ${unit}. Default: 0, or a distance joint's length.`,
    ),
  });
  return {
    limits: optional(limitsOf(value), `[low, high], in ${unit}.`),
    motor: optional(convert(motor, checkMotor), "Drives it at a speed, or to a target."),
    spring: optional(convert(spring, checkSpring), "Pulls it toward a target."),
  };
}
