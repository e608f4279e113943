import * as z from "zod/mini";
import { Refusal } from "../../schema/field.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { fraction, friction, numberIn, vectorIn } from "../../schema/index.ts";
import type { Notation } from "../../schema/notation.ts";
import { strength } from "../../schema/numbers.ts";
import { placementKeys, rigKeys } from "../keys.ts";

const LENGTH = { min: 0.005, max: 100, unit: "m" };
const length = numberIn(LENGTH);
const signedShare = numberIn({ min: -1, max: 1 });

export function carFormat<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  return z.strictObject({
    type: required(z.literal("car"), "A chassis on four sprung wheels."),
    ...rigKeys,
    ...placementKeys(notation),
    size: defaulted(
      vectorIn(LENGTH),
      [1.8, 1.5, 4.2],
      "Its width, its height from the ground and its length, in metres.",
    ),
    mass: defaulted(
      numberIn({ min: 0.01, max: 1e7, unit: "kg" }),
      1200,
      "With the wheels, in kilograms.",
    ),
    wheelRadius: optional(length, "In metres. Default: a twelfth of the length."),
    wheelbase: optional(length, "From axle to axle, in metres. Default: 0.62 of the length."),
    driven: defaulted(z.enum(["all", "front", "rear"]), "all", "The wheels that the engine turns."),
    torque: optional(
      strength,
      "Of the engine at the wheels, in all, in N·m. Default: enough for 5 m/s².",
    ),
    brakeTorque: optional(strength, "Of the brakes, in all, in N·m. Default: enough for 8 m/s²."),
    topSpeed: defaulted(
      numberIn({ min: 0, max: 200, unit: "m/s" }),
      30,
      "In m/s. In reverse, a third of it.",
    ),
    maxSteering: optional(
      notation.angleIn({ min: 0, max: 1, unit: "rad" }),
      'At full lock. Default: "35deg".',
    ),
    grip: defaulted(friction, 2, "The tyres' friction. With ground of 0.5, 2 gives a pair's 1."),
    suspensionTravel: optional(
      length,
      "Up and down from rest, in metres. Default: half a wheel's radius.",
    ),
    suspensionFrequency: defaulted(
      numberIn({ min: 0.2, max: 30, unit: "Hz" }),
      1.5,
      "Of the chassis on its springs, in hertz.",
    ),
    suspensionDamping: defaulted(
      numberIn({ min: 0, max: 10 }),
      0.5,
      "The ratio to critical damping.",
    ),
  });
}

export type CarSettings = z.output<ReturnType<typeof carFormat<number, unknown>>>;

export const wheelRadiusOf = (car: CarSettings): number => car.wheelRadius ?? car.size[2] / 12;
export const wheelbaseOf = (car: CarSettings): number => car.wheelbase ?? 0.62 * car.size[2];

export function findCarFault(car: CarSettings): Refusal | undefined {
  const diameter = 2 * wheelRadiusOf(car);
  const wheels = `wheels ${Number(diameter.toPrecision(3))} m across`;
  if (wheelbaseOf(car) <= diameter) {
    return new Refusal(`${wheels} need a longer wheelbase.`, [
      car.wheelbase ? "wheelbase" : "wheelRadius",
    ]);
  }
  if (car.size[1] >= diameter) return undefined;
  return new Refusal(
    `${wheels} are taller than the car. Give it more height, or a smaller "wheelRadius".`,
    ["size"],
  );
}

export const controlKeys = {
  throttle: defaulted(signedShare, 0, "From -1, full reverse, to 1."),
  brake: defaulted(fraction, 0, "From 0 to 1. Any braking cuts the engine."),
  steering: defaulted(signedShare, 0, "From -1, full right, to 1, full left."),
};

export const controls = z.strictObject(controlKeys);

/** What a driver does. A control that is left out is released. */
export type CarControls = z.input<typeof controls>;
export type ControlSettings = z.output<typeof controls>;
