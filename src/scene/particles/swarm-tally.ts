import { MAX_PARTICLES } from "../../particles/limits.ts";
import { InputError } from "../../schema/index.ts";
import { showCount } from "../../schema/wording.ts";
import type { Swarm } from "../../simulation/swarm.ts";

/** Each has a kernel of its own, and a draw call. */
const MAX_SWARMS = 500;

/** Refuses a scene whose swarms, each within its own limits, are too much together. */
export class SwarmTally {
  #swarms = 0;
  #items = 0;

  add(swarms: readonly Swarm[] = []): void {
    this.#swarms += swarms.length;
    for (const { description } of swarms) this.#items += description.capacity;
    if (this.#swarms > MAX_SWARMS) {
      throw new InputError(
        [],
        `a scene may have ${MAX_SWARMS} flocks and kinds of particle in all.`,
      );
    }
    if (this.#items <= MAX_PARTICLES) return;
    const [have, limit] = [this.#items, MAX_PARTICLES].map(showCount);
    throw new InputError(
      [],
      `with this, the scene needs room for ${have} particles and boids, and the limit is ${limit}.`,
    );
  }
}
