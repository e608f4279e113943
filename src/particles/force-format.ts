import * as z from "zod/mini";
import { defaulted, required } from "../schema/help.ts";
import { axis, LIMITS, numberIn, position } from "../schema/index.ts";

const acceleration = numberIn(LIMITS.acceleration);
const reach = numberIn({ min: 1e-3, max: 1e5, unit: "m" });

export const particleForce = z.discriminatedUnion("type", [
  z.strictObject({
    type: required(z.literal("attractor"), "Pulls toward a point, by the inverse square."),
    center: defaulted(position, [0, 0, 0], "In the world."),
    strength: defaulted(acceleration, 10, "In m/s² at 1 m. A negative one pushes away."),
    radius: defaulted(reach, 0.1, "The pull fades within this many metres of the centre."),
  }),
  z.strictObject({
    type: required(z.literal("vortex"), "Drives round an axis, by the right-hand rule."),
    center: defaulted(position, [0, 0, 0], "A point on its axis, in the world."),
    axis: defaulted(axis, [0, 1, 0], "What it turns about."),
    strength: defaulted(acceleration, 10, 'Round the axis, in m/s² at "radius".'),
    pull: defaulted(acceleration, 0, 'Toward the axis, in m/s² at "radius".'),
    radius: defaulted(reach, 1, "The metres from the axis at which it is strongest."),
  }),
  z.strictObject({
    type: required(z.literal("turbulence"), "Curl noise, which stirs and never gathers."),
    strength: defaulted(acceleration, 2, "A typical acceleration, in m/s²."),
    size: defaulted(reach, 1, "The width of an eddy, in metres."),
    frequency: defaulted(
      numberIn({ min: 0, max: 100, unit: "Hz" }),
      0.3,
      "How many eddies pass a point in a second.",
    ),
  }),
]);
