import type * as z from "zod/mini";
import { boundsOf } from "../geometry/points.ts";
import { vec3 } from "../math/index.ts";
import { fractalKeys } from "../noise/options.ts";
import { defaulted, optional, required } from "../schema/help.ts";
import { numberIn, velocity } from "../schema/index.ts";
import type { Air, SoftModel } from "../world/soft/model.ts";

/** In diagonals of the body. The shortest gusts, a hundredth as long, then ruffle it. */
const USUAL_GUST_SIZE = 8;

const coefficient = numberIn({ min: 0, max: 100 });

export const airKeys = {
  wind: defaulted(velocity, [0, 0, 0], "The mean velocity of the air, in m/s."),
  gusts: defaulted(
    numberIn({ min: 0, max: 2 }),
    0.25,
    "How far the wind strays from its mean, as a share of its speed. 0 is steady.",
  ),
  gustSize: optional(
    numberIn({ min: 1e-3, max: 1e5, unit: "m" }),
    "The length of the largest gusts, in metres. Default: 8 times the body's diagonal.",
  ),
  seed: required(fractalKeys.seed, "Another seed gives other gusts. Default: 0."),
  drag: defaulted(coefficient, 1.2, "The drag coefficient of its surface, square to the wind."),
  lift: defaulted(coefficient, 1.2, "The lift coefficient of its surface."),
  airDensity: defaulted(
    numberIn({ min: 0, max: 1e5, unit: "kg/m³" }),
    1.2,
    "In kg/m³. 0 is a vacuum.",
  ),
};

export function airOf(
  { airDensity, drag, lift, gusts, gustSize, seed }: z.output<z.ZodMiniObject<typeof airKeys>>,
  { positions }: SoftModel,
): Air | undefined {
  if (airDensity === 0) return undefined;
  const { low, high } = boundsOf(positions);
  gustSize ??= USUAL_GUST_SIZE * vec3.distance(low, high);
  return { density: airDensity, drag, lift, gusts, gustSize, seed };
}
