import * as z from "zod/mini";
import { defaulted, optional, required } from "../schema/help.ts";
import { name, numberIn, position, velocity } from "../schema/index.ts";
import { color } from "../schema/look.ts";
import { swarmDrawing } from "../schema/swarm-drawing.ts";
import { distance, MAX_BOIDS, steeringKeys } from "./steering-format.ts";

export const DEFAULT_COUNT = 100;

const boid = z.strictObject({
  position: required(position, "In metres."),
  velocity: optional(velocity, "In m/s. Default: as for the flock."),
});

export const DRAW_HELP = "How each is drawn, with its nose to +Z. Default: a bird.";

/** All but the name and the drawing, which a scene has its own ways to write. */
export const flockKeys = {
  count: optional(
    numberIn({ min: 1, max: MAX_BOIDS, whole: true }),
    `How many there are. Default: ${DEFAULT_COUNT}, or as many as "boids" lists.`,
  ),
  seed: defaulted(
    numberIn({ min: 0, max: 0xffff_ffff, whole: true }),
    0,
    "Picks the random numbers.",
  ),
  position: defaulted(position, [0, 0, 0], "The middle of the ball in which they start."),
  spread: optional(distance, "The radius of that ball. Default: room for all at their spacing."),
  velocity: optional(velocity, "At the start, in m/s. Default: each cruises its own way."),
  boids: optional(
    z.readonly(z.array(boid).check(z.minLength(1), z.maxLength(MAX_BOIDS))),
    "Where each starts, in place of the ball.",
  ),
  flat: defaulted(z.boolean(), false, "Whether each keeps its height, as in a herd."),
  ...steeringKeys,
  size: defaulted(
    numberIn({ min: 1e-3, max: 1e3 }),
    0.6,
    "Scales what is drawn: the bird's span in metres.",
  ),
  color: defaulted(
    z.union([z.readonly(z.array(color).check(z.minLength(1))), color]),
    "#39424e",
    "One colour, or a list that they take in turn.",
  ),
};

export const flockFormat = z.strictObject({
  name: defaulted(name, "flock", "Names its swarm."),
  ...flockKeys,
  draw: optional(swarmDrawing, DRAW_HELP),
});

/** A flock as users write it: the argument of `new Flock()`. */
export type FlockDefinition = z.input<typeof flockFormat>;
export type FlockSettings = z.output<typeof flockFormat>;
