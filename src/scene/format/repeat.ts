import * as z from "zod/mini";
import type { Vec3 } from "../../math/index.ts";
import { annotate, defaulted, optional, required } from "../../schema/help.ts";
import { LIMITS } from "../../schema/limits.ts";
import { color } from "../../schema/look.ts";
import { numberIn, position, size, tupleIn, vectorIn } from "../../schema/numbers.ts";
import { mustBe } from "../../schema/wording.ts";
import { SCENE_LIMITS } from "../limits.ts";
import { angle, orientation } from "./angles.ts";
import { curve } from "./curve.ts";

const COUNT = { min: 1, max: SCENE_LIMITS.bodies, whole: true };
const count = numberIn(COUNT);
const length = numberIn(LIMITS.length);

const colors = optional(
  z.array(color).check(z.minLength(1)),
  "Colours that the copies take in turn.",
);
const rotation = optional(orientation, "Turns the whole arrangement about the body's position.");
const gap = defaulted(length, 0, "Space between neighbours, in metres.");
const levels = required(count, "How many bodies high.");

const row = z.strictObject({
  type: required(z.literal("row"), "Copies in a line, or along a curve."),
  count: optional(count, 'How many. Along a curve, "spacing" alone gives as many as fit.'),
  step: optional(position, "In a straight row: from each copy to the next, in metres."),
  curve: optional(curve, 'The curve to follow, in place of "step".'),
  spacing: optional(
    size,
    "Metres along the curve between copies. Default: spread from end to end.",
  ),
  facing: optional(
    z.enum(["heading", "tangent", "none"]),
    'How a copy\'s X axis follows the curve: upright ("heading", the default), tilting too ("tangent") or not at all.',
  ),
  rotation,
  colors,
});

const grid = z.strictObject({
  type: required(z.literal("grid"), "A block of copies, centred in X and Z and rising in Y."),
  count: required(tupleIn<Vec3>(["x", "y", "z"], COUNT), "How many along X, Y and Z."),
  spacing: optional(vectorIn(LIMITS.length), "From centre to centre along X, Y and Z, in metres."),
  gap: optional(length, 'Space between neighbours, in place of "spacing". Default: 0.'),
  rotation,
  colors,
});

const tower = z.strictObject({
  type: required(z.literal("tower"), "A stack of copies, each on the last."),
  levels,
  twist: defaulted(angle, 0, "How far each level is turned about Y from the one below."),
  rotation,
  colors,
});

const wall = z.strictObject({
  type: required(z.literal("wall"), "A stack along X, bonded like bricks."),
  columns: required(count, "How many in the bottom level. Every second level has one fewer."),
  levels,
  gap,
  rotation,
  colors,
});

const pyramid = z.strictObject({
  type: required(z.literal("pyramid"), "A stack that narrows to one copy."),
  levels,
  square: defaulted(z.boolean(), false, "A square base, in place of one line along X."),
  gap,
  rotation,
  colors,
});

const scatter = z.strictObject({
  type: required(
    z.literal("scatter"),
    "Copies at random, clear of each other and of the bodies listed earlier.",
  ),
  count: required(count, "How many."),
  size: required(
    vectorIn(LIMITS.length),
    "The box about the body's position that holds their centres. A height of 0 keeps them level.",
  ),
  seed: defaulted(
    numberIn({ min: 0, max: 0xffff_ffff, whole: true }),
    1,
    "The same seed gives the same places.",
  ),
  turn: defaulted(
    z.enum(["none", "heading", "any"]),
    "none",
    'Random rotation: none, about Y ("heading") or "any".',
  ),
  gap,
  colors,
});

const repeat = annotate(z.discriminatedUnion("type", [row, grid, tower, wall, pyramid, scatter]), {
  id: "repeat",
});

export const repeats = z.union(
  [z.array(repeat).check(z.minLength(1), z.maxLength(SCENE_LIMITS.repeats)), repeat],
  { error: ({ input }) => mustBe("an object, or a list of them", input) },
);

export type Repeat = z.output<typeof repeat>;
export type RepeatOf<Type extends Repeat["type"]> = Extract<Repeat, { type: Type }>;
