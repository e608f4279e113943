import * as z from "zod/mini";
import { optional, required } from "../../schema/help.ts";
import { density, numberIn } from "../../schema/index.ts";
import type { Notation } from "../../schema/notation.ts";
import { softKeys } from "../keys.ts";
import { solidKeys, youngsModulus } from "../solid/format.ts";

export function jellyFormat<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  return z.strictObject({
    type: required(z.literal("jelly"), "A soft solid that keeps its volume."),
    ...solidKeys,
    density: optional(density, "In kg/m³. Default: 1000."),
    youngsModulus: optional(
      youngsModulus,
      "Its stiffness, in pascals: about 5e3 for a dessert and 1e6 for rubber. Default: what slumps by 4% under its own weight.",
    ),
    resolution: optional(
      numberIn({ min: 2, max: 32, whole: true }),
      "How many cells of its lattice span its longest side. Default: by its volume; 6 for a cube.",
    ),
    ...softKeys(notation),
  });
}

export type JellySettings = z.output<ReturnType<typeof jellyFormat<number, ArrayLike<number>>>>;
