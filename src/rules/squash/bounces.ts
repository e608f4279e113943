import { lastAtOrBefore } from "../../math/search.ts";
import type { Oscillation } from "../oscillator.ts";
import { type Contact, contactOf, type Cushion, deepestOf, endOf, sagOf } from "./contact.ts";

/** A ball is at rest once it wobbles by less than this share of its radius. */
const STILL = 1e-3;

/** The vertical motion at one time. `offset` is the centre's height less the radius. */
export interface Level extends Oscillation {
  /** How many times it has come down to the floor. */
  readonly landings: number;
}

/** Every flight and contact of a ball, from its start to its rest. */
export class Bounces {
  /** When each contact begins. */
  readonly #landings: number[] = [];
  readonly #contacts: Contact[] = [];
  readonly #cushion: Cushion;
  readonly #start: Oscillation;
  /** With no damping, the last contact comes round again after so many seconds. */
  readonly #period: number = Infinity;

  constructor(cushion: Cushion, start: Oscillation) {
    this.#cushion = cushion;
    this.#start = start;
    const { gravity, dampingRatio } = cushion;
    let speed = landingSpeed(gravity, start);
    let time = (start.velocity + speed) / gravity;
    for (;;) {
      const contact = contactOf(cushion, speed);
      this.#landings.push(time);
      this.#contacts.push(contact);
      if (contact.duration === Infinity) return;
      speed = contact.at(contact.duration).velocity;
      const cycle = contact.duration + (2 * speed) / gravity;
      // Bottoming out loses speed, but what is left then only just reaches the scale floor.
      if (dampingRatio === 0 && this.#contacts.length === 2) {
        this.#period = cycle;
        return;
      }
      time += cycle;
    }
  }

  get firstLanding(): number {
    return this.#landings[0];
  }

  get firstContact(): Contact {
    return this.#contacts[0];
  }

  /** When it has stopped bouncing and wobbling, or `Infinity` if it never does. */
  get restTime(): number {
    const cushion = this.#cushion;
    const last = this.#contacts.length - 1;
    const contact = this.#contacts[last];
    if (sagOf(cushion) > deepestOf(cushion)) return this.#landings[last] + contact.deepestAt;
    if (cushion.dampingRatio === 0) return Infinity;
    const wobbles = (time: number): boolean => {
      const { offset, velocity } = contact.at(time);
      const [x, v] = [offset + sagOf(cushion), velocity / cushion.omega];
      return Math.sqrt(x * x + v * v) > STILL * cushion.radius;
    };
    return this.#landings[last] + (wobbles(0) ? endOf(wobbles, Infinity, cushion) : 0);
  }

  at(time: number): Level {
    if (time < this.firstLanding) return this.#fly(this.#start, time, 0);
    const index = lastAtOrBefore(this.#landings, time);
    const contact = this.#contacts[index];
    const period = index === this.#contacts.length - 1 ? this.#period : Infinity;
    const elapsed = time - this.#landings[index];
    const since = elapsed % period;
    const landings = index + 1 + Math.round((elapsed - since) / period);
    if (since <= contact.duration) return { ...contact.at(since), landings };
    const { velocity } = contact.at(contact.duration);
    return this.#fly({ offset: 0, velocity }, since - contact.duration, landings);
  }

  #fly({ offset, velocity }: Oscillation, time: number, landings: number): Level {
    const lost = this.#cushion.gravity * time;
    return { offset: offset + (velocity - lost / 2) * time, velocity: velocity - lost, landings };
  }
}

export function landingSpeed(gravity: number, { offset, velocity }: Oscillation): number {
  return Math.sqrt(velocity * velocity + 2 * gravity * offset);
}
