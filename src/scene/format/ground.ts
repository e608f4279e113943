// The shapes that a scene gives by a recipe, each of which becomes a height field.
import * as z from "zod/mini";
import {
  diamondSquareKeys,
  diamondSquareOf,
  midpointLineKeys,
  midpointLineOf,
} from "../../noise/fractals/midpoint.ts";
import type { Ground } from "../../noise/terrain/ground.ts";
import { terrainKeys, terrainOf } from "../../noise/terrain/terrain.ts";
import { convert, Refusal } from "../../schema/field.ts";
import { required } from "../../schema/help.ts";
import { InputError, type Shape } from "../../schema/index.ts";

function groundShape<Format extends z.ZodMiniObject>(
  format: Format,
  make: (settings: z.output<Format>) => Ground,
): Format {
  const expanded = convert(format, (settings): Shape | Refusal => {
    try {
      return make(settings).shape();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const isOwnKey = error.path[0] in format.shape;
      return isOwnKey ? new Refusal(error.reason, error.path) : new Refusal(error.message);
    }
  });
  // A union finds the `type` of a converted object, but its typings do not say so.
  return expanded as z.ZodMiniType as Format;
}

export const groundShapes = [
  groundShape(
    z.strictObject({
      type: required(z.literal("terrain"), "Hills from noise, for a static or kinematic body."),
      ...terrainKeys,
    }),
    terrainOf,
  ),
  groundShape(
    z.strictObject({
      type: required(z.literal("diamondSquare"), "Fractal ground, by midpoint displacement."),
      ...diamondSquareKeys,
    }),
    diamondSquareOf,
  ),
  groundShape(
    z.strictObject({
      type: required(z.literal("midpointLine"), "A jagged line along X, drawn out along Z."),
      ...midpointLineKeys,
    }),
    midpointLineOf,
  ),
] as const;

export type GroundShape = z.input<(typeof groundShapes)[number]>;
