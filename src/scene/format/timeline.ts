import * as z from "zod/mini";
import { convert, Refusal } from "../../schema/field.ts";
import { optional, required } from "../../schema/help.ts";
import { LIMITS } from "../../schema/limits.ts";
import { name } from "../../schema/name.ts";
import { numberIn, position, size, time, vector, velocity } from "../../schema/numbers.ts";
import { angularVelocity } from "./angles.ts";
import { bodyEntry } from "./body.ts";

const when = required(
  time,
  "Seconds from the start. It acts at the first step that is not earlier.",
);
const target = required(name, "The name of a body, or of a repeat for all its copies.");

const impulse = z.strictObject({
  time: when,
  type: required(z.literal("impulse"), "Gives a dynamic body a push, a twist or both."),
  body: target,
  impulse: optional(vector, "In N·s."),
  point: optional(position, "Where it acts, in world space. Default: the centre of mass."),
  angularImpulse: optional(vector, "About the world's axes, in N·m·s."),
});

const setVelocity = z.strictObject({
  time: when,
  type: required(z.literal("setVelocity"), "Replaces a body's velocity, its spin or both."),
  body: target,
  velocity: optional(velocity, "In m/s."),
  angularVelocity: optional(angularVelocity, 'Per second: radians, or "90deg".'),
});

const add = z.strictObject({
  time: when,
  type: required(z.literal("add"), "Adds a body, which may repeat or follow keyframes."),
  body: required(bodyEntry, 'Like an entry of "bodies".'),
});

const remove = z.strictObject({
  time: when,
  type: required(z.literal("remove"), "Removes a body."),
  body: target,
});

const explosion = z.strictObject({
  time: when,
  type: required(z.literal("explosion"), "Throws dynamic bodies away from a point."),
  position: required(position, "Its centre."),
  radius: required(size, "The distance at which its effect has fallen to nothing, in metres."),
  speed: optional(numberIn(LIMITS.velocity), "Gained at the centre by any mass, in m/s."),
  impulse: optional(numberIn(LIMITS.load), 'At the centre, in N·s, in place of "speed".'),
});

const writtenEvent = z.discriminatedUnion("type", [impulse, setVelocity, add, remove, explosion]);

export type TimelineEvent = z.output<typeof writtenEvent>;
export type EventOf<Type extends TimelineEvent["type"]> = Extract<TimelineEvent, { type: Type }>;

function findOmission(event: TimelineEvent): Refusal | undefined {
  if (event.type === "impulse" && !event.impulse) {
    if (!event.angularImpulse) return new Refusal('give "impulse", "angularImpulse" or both.');
    if (event.point) return new Refusal('there is no "impulse" to act at this point.', ["point"]);
  }
  if (event.type === "setVelocity" && !event.velocity && !event.angularVelocity) {
    return new Refusal('give "velocity", "angularVelocity" or both.');
  }
  if (event.type === "explosion" && (event.speed === undefined) === (event.impulse === undefined)) {
    return new Refusal('give its strength as either "speed" or "impulse".');
  }
  return undefined;
}

export const timelineEvent = convert(writtenEvent, (event) => findOmission(event) ?? event);
