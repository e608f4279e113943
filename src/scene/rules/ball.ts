import { optional } from "../../schema/help.ts";
import { InputError, type Shape } from "../../schema/index.ts";
import { size } from "../../schema/numbers.ts";

const DEFAULT_RADIUS = 0.25;

export const DEFAULT_BALL: Shape = { type: "sphere", radius: DEFAULT_RADIUS };

export const ballRadius = optional(
  size,
  `From its centre to its bottom. Default: that of its "shape", or ${DEFAULT_RADIUS}.`,
);

export function radiusOf(radius: number | undefined, shape: Shape = DEFAULT_BALL): number {
  if (radius !== undefined) return radius;
  if (shape.type === "sphere") return shape.radius;
  throw new InputError(
    ["shape"],
    'a ball that is drawn as anything but a sphere needs a "radius": the distance from its centre to its bottom.',
  );
}
