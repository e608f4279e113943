import type { Vec3 } from "../math/index.ts";
import type { StepEvents } from "../world/events.ts";

interface Timed {
  /** Of the end of the step that it happened in, in seconds. */
  time: number;
}

interface OfPair extends Timed {
  bodies: [string, string];
}

interface OfBody extends Timed {
  body: string;
}

/** A world's events, with names in place of handles. */
export interface NamedEvents {
  contactBegin: OfPair;
  contactEnd: OfPair;
  hit: OfPair & { point: Vec3; normal: Vec3; impulse: number; speed: number };
  sensorEnter: OfBody & { sensor: string };
  sensorExit: OfBody & { sensor: string };
  sleep: OfBody;
  wake: OfBody;
  unstable: OfBody;
  softSleep: OfBody;
  softWake: OfBody;
  tear: OfBody;
  jointBreak: Timed & { joint: string };
}

export type EventName = keyof NamedEvents;
export type Happening = [EventName, NamedEvents[EventName]];

export function withNames(name: EventName, event: StepEvents[EventName], time: number): Happening {
  if ("name" in event) {
    return [name, name === "jointBreak" ? { time, joint: event.name } : { time, body: event.name }];
  }
  if ("sensor" in event) return [name, { time, sensor: event.sensor.name, body: event.body.name }];
  return [name, { ...event, time, bodies: [event.bodies[0].name, event.bodies[1].name] }];
}
