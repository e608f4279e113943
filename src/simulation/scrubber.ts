import { InputError, numberIn, parse, time } from "../schema/index.ts";
import type { Frame, Simulation } from "./simulation.ts";
import { blendAt, stepAt } from "./steps.ts";

/** What `new Scrubber()` takes. */
export interface ScrubberOptions {
  /** The most that are kept. More take more memory, and make a seek quicker. Default 64. */
  maxCheckpoints?: number;
}

/** Steps between checkpoints before any are dropped. A checkpoint costs about as much as a step. */
const SPACING = 16;

const checkpointCount = numberIn({ min: 2, max: 10_000, whole: true });

/**
 * Takes a simulation to any time, either way, with the same result to the bit as playing up to it.
 *
 * @example
 * const scrubber = new Scrubber(playScene(scene));
 * scrubber.seek(2.5);
 * draw(scrubber.frame());
 */
export class Scrubber<Mark = unknown> {
  readonly #simulation: Simulation<Mark>;
  readonly #limit: number;
  /** In order of step. The first is never dropped. */
  #kept: { step: number; mark: Mark }[];
  #sought = { step: 0, blend: 1 };

  constructor(simulation: Simulation<Mark>, { maxCheckpoints = 64 }: ScrubberOptions = {}) {
    if (typeof simulation?.frame !== "function") {
      throw new InputError(
        [],
        "a Scrubber takes a simulation. For a scene, pass playScene(scene).",
      );
    }
    this.#simulation = simulation;
    this.#limit = parse(checkpointCount, maxCheckpoints, ["maxCheckpoints"]);
    this.#kept = [{ step: simulation.stepCount, mark: simulation.checkpoint() }];
  }

  /** How far the time last sought is from the simulation's previous step to its latest. */
  get blend(): number {
    return this.#sought.step === this.#simulation.stepCount ? this.#sought.blend : 1;
  }

  /** In seconds since the simulation's own start. */
  get time(): number {
    return (this.#simulation.stepCount - (1 - this.blend)) / this.#simulation.rate;
  }

  /** The objects and their poses at `time`. */
  frame(): Frame {
    return this.#simulation.frame(this.blend);
  }

  /** Goes to the first step that is not before `seconds`, and sets `blend` for what is left over. */
  seek(seconds: number): void {
    const simulation = this.#simulation;
    const step = stepAt(parse(time, seconds, ["time"]), simulation.rate);
    if (simulation.canJump) simulation.jumpTo?.(step);
    else this.#replayTo(step);
    this.#sought = { step, blend: blendAt(seconds, simulation.rate) };
  }

  /** Takes one step, and a checkpoint if one is due. */
  step(): void {
    this.#simulation.step();
    this.#sought = { step: 0, blend: 1 };
    const step = this.#simulation.stepCount;
    if (step % SPACING !== 0) return;
    const index = this.#kept.findLastIndex((kept) => kept.step <= step);
    if (index < 0 || this.#kept[index].step === step) return;
    this.#kept.splice(index + 1, 0, { step, mark: this.#simulation.checkpoint() });
    if (this.#kept.length > this.#limit) this.#kept.splice(this.#leastMissed(step), 1);
  }

  /** Drops the checkpoints after the present step. Call it when you change the simulation by hand. */
  forgetFuture(): void {
    this.#kept = this.#kept.filter(({ step }, i) => i === 0 || step <= this.#simulation.stepCount);
  }

  /** The step that `seek` would play on from, to reach `step`. @internal */
  startFor(step: number): number {
    if (this.#simulation.canJump) return step;
    const kept = this.#kept.findLast((each) => each.step <= step)?.step ?? 0;
    const { stepCount } = this.#simulation;
    return stepCount > step ? kept : Math.max(kept, stepCount);
  }

  #replayTo(step: number): void {
    const simulation = this.#simulation;
    const nearest = this.#kept.findLast((kept) => kept.step <= step);
    if (!nearest) {
      const earliest = this.#kept[0].step / simulation.rate;
      throw new InputError(["time"], `cannot be before ${earliest} s, when scrubbing began.`);
    }
    if (simulation.stepCount > step || simulation.stepCount < nearest.step) {
      simulation.rewind(nearest.mark);
    }
    while (simulation.stepCount < step) this.step();
  }

  /** The checkpoint whose loss leaves the smallest gap, counting gaps near `now` as larger. */
  #leastMissed(now: number): number {
    const kept = this.#kept;
    let [best, least] = [1, Infinity];
    for (let i = 1; i < kept.length - 1; i++) {
      const gap = kept[i + 1].step - kept[i - 1].step;
      const loss = gap / Math.sqrt(Math.abs(kept[i].step - now) + SPACING);
      if (loss < least) [best, least] = [i, loss];
    }
    return best;
  }
}
