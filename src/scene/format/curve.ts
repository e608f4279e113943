import * as z from "zod/mini";
import { annotate, defaulted, optional, required } from "../../schema/help.ts";
import { LIMITS } from "../../schema/limits.ts";
import { numberIn, position, size } from "../../schema/numbers.ts";
import { SCENE_LIMITS } from "../limits.ts";
import { angleIn } from "./angles.ts";

const spline = z.strictObject({
  type: required(z.literal("spline"), "A smooth curve through points."),
  points: required(
    z.array(position).check(z.minLength(2), z.maxLength(SCENE_LIMITS.curvePoints)),
    "Each [x, y, z], measured from the body's position.",
  ),
  closed: defaulted(z.boolean(), false, "Whether it returns to its first point."),
});

const circle = z.strictObject({
  type: required(z.literal("circle"), "A level circle or arc about the body's position, from +X."),
  radius: required(size, "In metres."),
  angle: optional(
    angleIn({ min: -2 * Math.PI, max: 2 * Math.PI, unit: "rad" }),
    "How much of it, anticlockwise seen from above. Default: all.",
  ),
});

const spiral = z.strictObject({
  type: required(z.literal("spiral"), "A spiral or helix about the body's position, from +X."),
  radius: required(numberIn(LIMITS.length), "At the start, in metres."),
  endRadius: optional(numberIn(LIMITS.length), "At the end. Default: the same."),
  turns: required(
    numberIn({ min: -SCENE_LIMITS.turns, max: SCENE_LIMITS.turns }),
    "Anticlockwise seen from above; clockwise if negative.",
  ),
  rise: defaulted(numberIn(LIMITS.position), 0, "Height of the end above the start, in metres."),
});

export const curve = annotate(z.discriminatedUnion("type", [spline, circle, spiral]), {
  id: "curve",
});

export type CurveSettings = z.output<typeof curve>;
