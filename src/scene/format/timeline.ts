import * as z from "zod/mini";
import { convert, Refusal } from "../../schema/field.ts";
import { BODY_EVENTS } from "./body-events.ts";
import { MECHANISM_EVENTS } from "./mechanism-events.ts";
import { SOFT_EVENTS } from "./soft-events.ts";

export const EVENTS = [...BODY_EVENTS, ...MECHANISM_EVENTS, ...SOFT_EVENTS] as const;

const writtenEvent = z.discriminatedUnion("type", EVENTS);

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
  if (event.type === "setBody" && Object.keys(event).length <= 3) {
    return new Refusal('give a key to change, such as "shape" or "friction".');
  }
  return undefined;
}

export const timelineEvent = convert(writtenEvent, (event) => findOmission(event) ?? event);
