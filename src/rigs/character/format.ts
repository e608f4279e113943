import * as z from "zod/mini";
import { convert, Refusal } from "../../schema/field.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { LIMITS, mass, numberIn, vectorIn } from "../../schema/index.ts";
import type { Notation } from "../../schema/notation.ts";
import { strength } from "../../schema/numbers.ts";
import { footPosition, rigKeys } from "../keys.ts";

const length = numberIn({ min: 0.01, max: 100, unit: "m" });
const TOP_SPEED = 100;

export const walkingVelocity = convert(
  vectorIn({ min: -TOP_SPEED, max: TOP_SPEED, unit: "m/s" }),
  (velocity) =>
    velocity[1] === 0
      ? velocity
      : new Refusal("must be 0: a character walks on the level, and jumps to rise.", [1]),
);

export const jumpSpeed = numberIn({ min: 0, max: TOP_SPEED, unit: "m/s" });

export function characterFormat<Angle, Rotation>({ angleIn }: Notation<Angle, Rotation>) {
  return z.strictObject({
    type: required(z.literal("character"), "An upright capsule that walks where it is told."),
    ...rigKeys,
    position: footPosition,
    heading: defaulted(angleIn(LIMITS.angle), 0, "Its turn about Y from facing +Z."),
    height: defaulted(length, 1.8, "In metres."),
    radius: defaulted(length, 0.3, "In metres."),
    stepHeight: optional(
      numberIn(LIMITS.length),
      "The highest step that it walks up or down, in metres. Default: a sixth of its height.",
    ),
    maxSlope: optional(
      angleIn({ min: 0, max: 1.5, unit: "rad" }),
      'The steepest ground that it stands on. Default: "45deg".',
    ),
    mass: defaulted(mass, 75, "What it weighs on a dynamic body, in kilograms."),
    pushForce: defaulted(strength, 400, "The most that it pushes a dynamic body with, in newtons."),
  });
}

export type CharacterSettings = z.output<ReturnType<typeof characterFormat<number, unknown>>>;

export function findCharacterFault({
  height,
  radius,
  stepHeight,
}: CharacterSettings): Refusal | undefined {
  if (height < 2 * radius) {
    return new Refusal(`a capsule ${height} m high has a radius of at most ${height / 2} m.`, [
      "radius",
    ]);
  }
  if ((stepHeight ?? 0) <= height) return undefined;
  return new Refusal("a step cannot be higher than the character.", ["stepHeight"]);
}
