import * as z from "zod/mini";
import { annotate, optional, required } from "./help.ts";
import { LIMITS } from "./limits.ts";
import { numberIn, size, tupleIn, vectorIn } from "./numbers.ts";

const sphere = z.strictObject({
  type: required(z.literal("sphere"), "A ball."),
  radius: required(size, "In metres."),
});

const box = z.strictObject({
  type: required(z.literal("box"), "A box, centred on the body's position."),
  size: required(vectorIn(LIMITS.size), "Full extents along X, Y and Z, in metres."),
});

const capsule = z.strictObject({
  type: required(z.literal("capsule"), "A cylinder along Y with round ends."),
  radius: required(size, "In metres."),
  height: required(numberIn(LIMITS.length), "Of the straight part, in metres."),
});

const plane = z.strictObject({
  type: required(z.literal("plane"), "Endless ground: all that is under the body's XZ plane."),
  size: optional(
    tupleIn<[x: number, z: number]>(["x", "z"], LIMITS.size),
    "How much of it is drawn, along X and Z, in metres. It collides everywhere.",
  ),
});

export const shape = annotate(z.discriminatedUnion("type", [sphere, box, capsule, plane]), {
  id: "shape",
  description: "What the body collides as, and is drawn as.",
});

/** A shape as users write it. */
export type ShapeDefinition = z.input<typeof shape>;
export type Shape = z.output<typeof shape>;
