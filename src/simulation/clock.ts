/** Frame times that add up to a whole step may fall short of it by rounding. */
const ROUNDING = 1e-6;

/** Turns frame times of any length into fixed steps, carrying the remainder. */
export class FixedStepClock {
  /** Simulated seconds for each real one. */
  timeScale = 1;
  /** A longer gap counts as this many seconds, or as one step if that is more. */
  maxElapsed = 0.25;
  readonly #rate: number;
  /** In steps. */
  #remainder = 0;

  constructor(rate: number) {
    this.#rate = rate;
  }

  /** How far time has gone toward the next step, from 0 to 1. */
  get blend(): number {
    return Math.max(this.#remainder, 0);
  }

  /** Lets time pass, and gives the number of steps that fall due. */
  advance(seconds: number): number {
    const passed = Math.min(seconds * this.#rate, Math.max(this.maxElapsed * this.#rate, 1));
    const total = this.#remainder + passed * this.timeScale;
    const due = Math.floor(total + ROUNDING);
    this.#remainder = total - due;
    return due;
  }
}
