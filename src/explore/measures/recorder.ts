import { compileFormula } from "../../expression/index.ts";
import type { Measures } from "../../scene/format/measure.ts";
import type { ScenePlayer } from "../../scene/player.ts";
import { InputError } from "../../schema/index.ts";
import { accumulates, gaugeOf } from "./quantities.ts";
import { Stage } from "./stage.ts";
import { tallyOf } from "./tally.ts";

/** Null where there was nothing to measure, or what was waited for never happened. */
export type Measured = number | null;

/** Gives a fault that `work` throws the path of a measure. */
export function underMeasure<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError) || error.place !== undefined) throw error;
    throw new InputError(["measures", name, ...error.path], error.reason);
  }
}

/** Measures a scene from its start, as it is played by anyone. */
export class Recorder {
  readonly #player: ScenePlayer;
  readonly #readers: ((step: number) => void)[] = [];
  readonly #results: ((earlier: number[]) => number)[] = [];
  #lastStep = 0;

  constructor(player: ScenePlayer, measures: Measures) {
    this.#player = player;
    const stage = new Stage(player);
    const earlier: string[] = [];
    for (const [name, measure] of Object.entries(measures)) {
      underMeasure(name, () => {
        if (typeof measure === "string") {
          return this.#results.push(compileFormula(measure, { variables: [...earlier] }));
        }
        const [tally, gauge] = [tallyOf(measure, player), gaugeOf(measure, stage)];
        const from = accumulates(measure) ? 0 : tally.firstStep;
        this.#lastStep = Math.max(this.#lastStep, tally.lastStep);
        this.#readers.push((step) => {
          if (step < from || step > tally.lastStep) return;
          const value = underMeasure(name, gauge);
          if (step >= tally.firstStep) tally.add(value, step);
        });
        return this.#results.push(tally.result);
      });
      earlier.push(name);
    }
    this.#read();
    player.world.on("afterStep", () => {
      stage.update();
      this.#read();
    });
  }

  /** Plays on as far as the measures need, and gives them in their order. */
  finish(): Measured[] {
    while (this.#player.stepCount < this.#lastStep) this.#player.step();
    const values: number[] = [];
    for (const result of this.#results) {
      const value = result(values);
      values.push(Number.isFinite(value) ? value + 0 : NaN);
    }
    return values.map((value) => (Number.isNaN(value) ? null : value));
  }

  #read(): void {
    const step = this.#player.stepCount;
    for (const read of this.#readers) read(step);
  }
}
