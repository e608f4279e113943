import { clear } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { scratch } from "./scratch";

export enum EventType {
  ContactBegin,
  ContactEnd,
  Hit,
  SensorEnter,
  SensorExit,
  Sleep,
  Wake,
  Unstable,
  JointBreak,
}

export class KernelEvent {
  type: EventType;
  /** A body, a sensor or a joint. */
  a: i32;
  b: i32;
  point: Vec3;
  normal: Vec3;
  impulse: f32;
  speed: f32;
}

/** JavaScript sets one bit of `scratch.wantedEvents` for each type that it listens to. */
export function isWanted(type: EventType): bool {
  return ((scratch.wantedEvents >> type) & 1) != 0;
}

export function report(type: EventType, a: i32, b: i32): void {
  if (!isWanted(type)) return;
  const event = scratch.events.at(scratch.events.extend());
  clear(event);
  event.type = type;
  event.a = a;
  event.b = b;
}
