import type { Vec3 } from "../math/index.ts";
import type { Bodies } from "./bodies/bodies.ts";
import type { Body } from "./bodies/body.ts";
import { Emitter } from "./emitter.ts";
import { EventType, KernelEventLayout as Record, ScratchLayout } from "./generated/layout.ts";
import type { Joint } from "./joints/joint.ts";
import type { Joints } from "./joints/joints.ts";
import { SCRATCH } from "./kernel.ts";
import type { SoftBodies } from "./soft/soft-bodies.ts";
import type { SoftBody } from "./soft/soft-body.ts";

/** Two bodies have begun, or ceased, to touch. */
export interface ContactEvent {
  bodies: [Body, Body];
}

/** Two bodies have struck each other. */
export interface HitEvent extends ContactEvent {
  point: Vec3;
  /** From the first body to the second. */
  normal: Vec3;
  /** Along the normal, over the whole step, in N·s. */
  impulse: number;
  /** How fast they met, in m/s. */
  speed: number;
}

/** A body has entered a sensor, or left it. */
export interface SensorEvent {
  sensor: Body;
  body: Body;
}

export interface StepEvents {
  contactBegin: ContactEvent;
  /** Also when one of the two is removed. */
  contactEnd: ContactEvent;
  hit: HitEvent;
  sensorEnter: SensorEvent;
  sensorExit: SensorEvent;
  sleep: Body;
  wake: Body;
  /** Its state would have stopped being finite. It now stands still and touches nothing. */
  unstable: Body;
  /** It has been removed. */
  jointBreak: Joint;
  softSleep: SoftBody;
  softWake: SoftBody;
  /** It has more particles than before the step, and a new `mesh`. */
  tear: SoftBody;
}

/** In the order of the kernel's `EventType`. */
export const EVENT_NAMES = [
  "contactBegin",
  "contactEnd",
  "hit",
  "sensorEnter",
  "sensorExit",
  "sleep",
  "wake",
  "unstable",
  "jointBreak",
] as const satisfies (keyof StepEvents)[];

interface Waiting {
  name: keyof StepEvents;
  value: StepEvents[keyof StepEvents];
  bodies: (Body | SoftBody)[];
}

/** Holds the kernel's events until the step is over, so that handlers may change anything. */
export class Events<World> extends Emitter<StepEvents & { beforeStep: World; afterStep: World }> {
  readonly #bodies: Bodies;
  readonly #joints: Joints;
  readonly #softBodies: SoftBodies;
  readonly #waiting: Waiting[] = [];
  #delivered = 0;

  constructor(bodies: Bodies, joints: Joints, softBodies: SoftBodies) {
    super([...EVENT_NAMES, "softSleep", "softWake", "tear", "beforeStep", "afterStep"]);
    this.#bodies = bodies;
    this.#joints = joints;
    this.#softBodies = softBodies;
    this.handlersChanged();
  }

  /** The kernel records only what is listened to, and broken joints. */
  protected override handlersChanged(): void {
    const wanted = EVENT_NAMES.reduce(
      (bits, name, type) => bits | (Number(this.isHeard(name)) << type),
      1 << EventType.JointBreak,
    );
    this.#bodies.kernel.ints[SCRATCH + ScratchLayout.wantedEvents] = wanted;
  }

  /** Turns the kernel's indices into handles, which must happen before an index is reused. */
  collect(): void {
    const { kernel } = this.#bodies;
    const lengthAt = SCRATCH + ScratchLayout.events.length;
    // Removing a broken joint may add to the list.
    for (let i = 0; i < kernel.ints[lengthAt]; i++) {
      this.#waiting.push(this.#read(kernel.item(ScratchLayout.events, i, SCRATCH)));
    }
    kernel.ints[lengthAt] = 0;
  }

  /** Once a handler has removed a body, all that is still told of it is what has ended. */
  deliver(): void {
    const untold: Waiting[] = [];
    this.collect();
    this.#softBodies.tellNews((name, value) =>
      this.#waiting.push({ name, value, bodies: [value] }),
    );
    // If a handler throws, the events after it wait for the next step.
    while (this.#delivered < this.#waiting.length) {
      const event = this.#waiting[this.#delivered++];
      const { name, value, bodies } = event;
      if (name === "contactEnd" || name === "sensorExit") {
        if (untold.some((begun) => begun.bodies.every((body) => bodies.includes(body)))) continue;
      } else if (bodies.some((body) => body.removed)) {
        if (name === "contactBegin" || name === "sensorEnter") untold.push(event);
        continue;
      }
      this.emit(name, value as never);
      this.collect();
    }
    this.forget();
  }

  forget(): void {
    this.#waiting.length = this.#delivered = 0;
    this.#bodies.kernel.ints[SCRATCH + ScratchLayout.events.length] = 0;
  }

  #read(at: number): Waiting {
    const { kernel, roster } = this.#bodies;
    const { ints, floats } = kernel;
    const name = EVENT_NAMES[ints[at + Record.type]];
    if (name === "jointBreak") {
      const joint = this.#joints.roster.at(ints[at + Record.a]);
      this.#joints.remove(joint);
      return { name, value: joint, bodies: [] };
    }
    const first = roster.at(ints[at + Record.a]);
    if (ints[at + Record.b] < 0) return { name, value: first, bodies: [first] };
    const bodies: [Body, Body] = [first, roster.at(ints[at + Record.b])];
    if (first.sensor) return { name, value: { sensor: first, body: bodies[1] }, bodies };
    if (name !== "hit") return { name, value: { bodies }, bodies };
    const [point, normal] = [
      kernel.readVec3(at + Record.point),
      kernel.readVec3(at + Record.normal),
    ];
    const value = {
      bodies,
      point,
      normal,
      impulse: floats[at + Record.impulse],
      speed: floats[at + Record.speed],
    };
    return { name, value, bodies };
  }
}
