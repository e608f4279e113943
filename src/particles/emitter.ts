import { quat, vec3, type ReadonlyVec3 } from "../math/index.ts";
import { InputError } from "../schema/index.ts";
import type { Place, SystemSettings } from "./settings.ts";

/** The seconds over which an emitter's velocity is measured. */
const INSTANT = 1e-5;

const ORIGIN: Place = { position: vec3.ZERO, rotation: quat.IDENTITY };

/** What carries the emitter goes evenly between two places in the step that ends at `end`. */
export interface Passage {
  readonly from: Place;
  readonly to: Place;
  readonly end: number;
  /** Where `moveTo` has sent it, until a `step` or an `advance` says by when. */
  readonly target?: Place | undefined;
  readonly leg?: Leg | undefined;
}

/** A move between two times of the caller's, which need not be those of steps. */
interface Leg {
  readonly from: Place;
  readonly to: Place;
  readonly start: number;
  readonly end: number;
}

function partway(from: Place, to: Place, share: number): Place {
  if (from === to || share === 1) return to;
  const isTurning = from.rotation.some((part, i) => part !== to.rotation[i]);
  return {
    position: vec3.lerp(from.position, to.position, share),
    rotation: isTurning ? quat.slerp(from.rotation, to.rotation, share) : to.rotation,
  };
}

/** Where an emitter is at any moment of a step. */
export class Emitter {
  /** Never changed in place, so it is its own checkpoint. */
  passage: Passage;
  readonly #settings: SystemSettings;
  readonly #rate: number;
  /** Whether it has no place within its carrier, and so is where the passage says. */
  readonly #isPlain: boolean;

  constructor(settings: SystemSettings, rate: number) {
    const { position, rotation, leader } = settings;
    const isPlain = !leader && typeof position !== "function" && typeof rotation !== "function";
    const start = isPlain ? { position, rotation } : (leader?.start ?? ORIGIN);
    this.#settings = settings;
    this.#rate = rate;
    this.#isPlain = isPlain;
    this.passage = { from: start, to: start, end: 0 };
  }

  get isStill(): boolean {
    return this.#isPlain && this.passage.from === this.passage.to;
  }

  get lastSent(): Place {
    const { target, leg, to } = this.passage;
    return target ?? leg?.to ?? to;
  }

  /** Sets where it will be after the next steps, or with `atOnce` where it is. */
  send(position: ReadonlyVec3, rotation: Place["rotation"] | undefined, atOnce: boolean): void {
    if (!this.#isPlain) {
      throw new InputError([], "this emitter moves by a function of time, so it cannot be moved.");
    }
    const { end } = this.passage;
    const place = { position, rotation: rotation ?? this.lastSent.rotation };
    this.passage = atOnce ? { from: place, to: place, end } : { ...this.passage, target: place };
  }

  /** Has it go to its target between two times. */
  travel(start: number, end: number): void {
    const { target, leg, to } = this.passage;
    if (!target || end <= start) return;
    this.passage = {
      ...this.passage,
      target: undefined,
      leg: { from: leg?.to ?? to, to: target, start, end },
    };
  }

  beginStep(end: number): void {
    const { to: from, target, leg } = this.passage;
    const led = end > 0 ? this.#settings.leader?.now() : undefined;
    if (leg && !target && end < leg.end) {
      const to = partway(leg.from, leg.to, Math.max(end - leg.start, 0) / (leg.end - leg.start));
      this.passage = { from, to, end, leg };
    } else {
      this.passage = { from, to: led ?? this.lastSent, end };
    }
  }

  at(time: number): Place {
    const { from, to, end } = this.passage;
    const carrier = partway(from, to, 1 + (time - end) * this.#rate);
    if (this.#isPlain) return carrier;
    const { position, rotation } = this.#settings;
    const offset = typeof position === "function" ? position(time) : position;
    const turn = typeof rotation === "function" ? rotation(time) : rotation;
    return {
      position: vec3.add(carrier.position, quat.rotate(carrier.rotation, offset)),
      rotation: quat.multiply(carrier.rotation, turn),
    };
  }

  /** Of the point `local` in its space. It looks only ahead: a formula may have no past. */
  velocityAt(time: number, local: ReadonlyVec3): ReadonlyVec3 {
    if (this.isStill || this.#settings.inherit === 0) return vec3.ZERO;
    const [now, soon] = [time, time + INSTANT].map((moment) => {
      const { position, rotation } = this.at(moment);
      return vec3.add(position, quat.rotate(rotation, local));
    });
    return vec3.scale(vec3.subtract(soon, now), 1 / INSTANT);
  }
}
