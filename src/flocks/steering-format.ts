import * as z from "zod/mini";
import { defaulted, optional, required } from "../schema/help.ts";
import { InputError, layers, numberIn, position, vectorIn } from "../schema/index.ts";
import { vec3 } from "../math/index.ts";

export const MAX_BOIDS = 1_000_000;
export const MAX_PATH_POINTS = 1000;

const EXTENT = { min: 1e-3, max: 1e5, unit: "m" };
const extent = numberIn(EXTENT);
export const distance = numberIn({ ...EXTENT, min: 0 });
/** At the greatest weight the fastest rule is still slower than a substep, and so stable. */
const weight = numberIn({ min: 0, max: 10 });
const strength = defaulted(weight, 1, "How much it counts.");

const target = required(
  z.union([z.string().check(z.minLength(1)), position]),
  "A point, or an object's name.",
);

const seek = z.strictObject({
  target,
  weight: strength,
  radius: defaulted(distance, 0, "Within this many metres they slow down, so as to arrive."),
});

const flee = z.strictObject({
  target,
  weight: strength,
  radius: defaulted(extent, 8, "Beyond this many metres they take no notice."),
});

const path = z.strictObject({
  points: required(
    z.readonly(z.array(position).check(z.minLength(2), z.maxLength(MAX_PATH_POINTS))),
    "Its corners, in the order flown.",
  ),
  closed: defaulted(z.boolean(), false, "Whether the last point leads back to the first."),
  radius: defaulted(distance, 2, "How far from it they may spread, in metres."),
  weight: strength,
});

const center = defaulted(position, [0, 0, 0], "Its middle.");

const bounds = z.discriminatedUnion("type", [
  z.strictObject({
    type: required(z.literal("sphere"), "A ball."),
    center,
    radius: required(extent, "In metres."),
  }),
  z.strictObject({
    type: required(z.literal("box"), "A box along the world's axes."),
    center,
    size: required(vectorIn(EXTENT), "Its full extents, in metres."),
  }),
]);

const avoid = z.strictObject({
  clearance: optional(extent, 'The least distance from a boid\'s centre. Default: half of "size".'),
  sight: optional(extent, "How far they see shapes. Default: enough to turn from one at rest."),
  layers: optional(layers, "Only bodies in these layers. Default: all."),
});

/** What may change while a flock flies. */
export const steeringKeys = {
  radius: defaulted(extent, 3, "Boids within this many metres are neighbours."),
  spacing: optional(extent, 'Neighbours nearer than this push apart. Default: half of "radius".'),
  separation: defaulted(weight, 1, "How hard they keep apart."),
  alignment: defaulted(weight, 1, "How soon they take up their neighbours' velocity."),
  cohesion: defaulted(weight, 1, "How hard they make for their neighbours' centre."),
  cruise: defaulted(weight, 1, "How soon they return to the middle of their range of speed."),
  wander: defaulted(weight, 0.5, "How hard each follows whims of its own."),
  minSpeed: optional(
    numberIn({ min: 0, max: 1e3, unit: "m/s" }),
    'In m/s. Default: half of "maxSpeed".',
  ),
  maxSpeed: defaulted(numberIn({ min: 1e-3, max: 1e3, unit: "m/s" }), 8, "In m/s."),
  maxForce: defaulted(
    numberIn({ min: 1e-3, max: 1e4, unit: "m/s²" }),
    16,
    "The greatest steering force for each kilogram, in m/s².",
  ),
  bank: optional(
    weight,
    "How far they lean into a turn: 1 is as an aircraft does. Default: 1, or 0 if flat.",
  ),
  crowd: defaulted(
    numberIn({ min: 16, max: MAX_BOIDS, whole: true }),
    512,
    "The most boids that one looks at in a step. In a denser crowd it takes a fair sample.",
  ),
  bounds: optional(bounds, "Where they stay. Default: anywhere."),
  seek: optional(seek, "What they make for."),
  flee: optional(flee, "What they get away from."),
  path: optional(path, "A line that they follow."),
  avoid: defaulted(
    z.union([z.boolean(), avoid]),
    true,
    "Whether they keep clear of the world's bodies, or how.",
  ),
};

export const steeringFormat = z.strictObject(steeringKeys);
export type Steering = z.output<typeof steeringFormat>;

/** The keys of steering that `flock.set()` can change. */
export type FlockChanges = z.input<typeof steeringFormat>;

/** The faults that lie between keys. */
export function checkSteering({
  radius,
  spacing = 0,
  minSpeed = 0,
  maxSpeed,
  path,
}: Steering): void {
  if (spacing > radius) {
    throw new InputError(["spacing"], `cannot be more than "radius", which is ${radius} m.`);
  }
  if (minSpeed > maxSpeed) {
    throw new InputError(["minSpeed"], `cannot be more than "maxSpeed", which is ${maxSpeed} m/s.`);
  }
  if (path?.points.every((point) => vec3.distance(point, path.points[0]) < EXTENT.min)) {
    throw new InputError(["path", "points"], "are all in one place. A path needs some length.");
  }
}
