import type { Vec3 } from "../math/index.ts";
import type { StepEvents } from "../world/events.ts";

interface Timed {
  /** Of the end of the step that it happened in, in seconds. */
  time: number;
}

/** What two bodies did, by their names. */
export interface NamedPairEvent extends Timed {
  bodies: [string, string];
}

/** What a body or a soft body did, by its name. */
export interface NamedBodyEvent extends Timed {
  body: string;
}

/** A world's events, with names in place of handles. */
export interface NamedEvents {
  contactBegin: NamedPairEvent;
  contactEnd: NamedPairEvent;
  hit: NamedPairEvent & { point: Vec3; normal: Vec3; impulse: number; speed: number };
  sensorEnter: NamedBodyEvent & { sensor: string };
  sensorExit: NamedBodyEvent & { sensor: string };
  sleep: NamedBodyEvent;
  wake: NamedBodyEvent;
  unstable: NamedBodyEvent;
  softSleep: NamedBodyEvent;
  softWake: NamedBodyEvent;
  tear: NamedBodyEvent;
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
