import * as z from "zod/mini";
import { defaulted, optional, required } from "../../schema/help.ts";
import { numberIn } from "../../schema/index.ts";
import type { Notation } from "../../schema/notation.ts";
import { softKeys } from "../keys.ts";
import { solidKeys } from "../solid/format.ts";

export function balloonFormat<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  return z.strictObject({
    type: required(z.literal("balloon"), "A closed skin with gas in it: a balloon or a ball."),
    ...solidKeys,
    pressure: defaulted(
      numberIn({ min: 0, max: 1e7, unit: "Pa" }),
      1000,
      "Above that of the air outside, in pascals.",
    ),
    density: optional(
      numberIn({ min: 1e-4, max: 1e4, unit: "kg/m²" }),
      "Of its skin, in kg/m². Default: 0.2, a beach ball's.",
    ),
    gasDensity: optional(
      numberIn({ min: 0, max: 1e4, unit: "kg/m³" }),
      "Of what fills it, in kg/m³. Helium's is 0.17. Default: that of the air outside.",
    ),
    stretch: optional(
      numberIn({ min: 1e-2, max: 1e10, unit: "N/m" }),
      "Its skin's Young's modulus times thickness, in N/m. Default: 8 times its tension.",
    ),
    resolution: optional(
      numberIn({ min: 3, max: 100, whole: true }),
      "How many edges span its longest side. Default: by its volume; 10 for a sphere.",
    ),
    ...softKeys(notation),
  });
}

export type BalloonSettings = z.output<ReturnType<typeof balloonFormat<number, ArrayLike<number>>>>;
