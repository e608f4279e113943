import { InputError } from "../schema/index.ts";
import type { Contents, Moment } from "./contents.ts";

/** A saved moment of one world. */
export interface Checkpoint {
  readonly stepCount: number;
}

/** Keeps each checkpoint's data out of its user's reach, for as long as the checkpoint is held. */
export class Checkpoints {
  readonly #contents: Contents;
  readonly #moments = new WeakMap<Checkpoint, Moment>();

  constructor(contents: Contents) {
    this.#contents = contents;
  }

  take(reuse?: Checkpoint): Checkpoint {
    const moment = this.#contents.save(reuse && this.#open(reuse).state);
    if (reuse) this.#moments.delete(reuse);
    const checkpoint = { stepCount: moment.stepCount };
    this.#moments.set(checkpoint, moment);
    return checkpoint;
  }

  rewind(checkpoint: Checkpoint): void {
    this.#contents.goTo(this.#open(checkpoint));
  }

  #open(checkpoint: Checkpoint): Moment {
    const moment = this.#moments.get(checkpoint);
    if (moment) return moment;
    throw new InputError([], "this is no checkpoint of this world, or it has been reused.");
  }
}
