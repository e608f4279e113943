import type { Quantity } from "../../scene/format/measure.ts";
import { InputError } from "../../schema/index.ts";
import { lastStepBy, stepAt } from "../../simulation/steps.ts";

/** Makes one number of the values that a quantity has from step to step. */
export interface Tally {
  /** The steps whose values it needs. */
  readonly firstStep: number;
  readonly lastStep: number;
  add(value: number, step: number): void;
  /** NaN if there is none. */
  result(): number;
}

interface Clock {
  readonly rate: number;
  readonly duration: number;
}

export function tallyOf(quantity: Quantity, { rate, duration }: Clock): Tally {
  const { time, take } =
    quantity.type === "restTime" ? { time: undefined, take: "rest" as const } : quantity;
  const [start, end] = quantity.during ?? [0, time ?? duration];
  if (end > duration) {
    const reason = `the scene ends at ${duration} s, before ${end} s. Raise its "duration".`;
    throw new InputError([time === undefined ? "during" : "time"], reason);
  }
  const lastStep = end < duration ? stepAt(end, rate) : lastStepBy(end, rate);
  const firstStep = take ? Math.min(stepAt(start, rate), lastStep) : lastStep;
  let [min, max, sum, count, latest] = [Infinity, -Infinity, 0, 0, NaN];
  /** Of the steps at which it is not 0. */
  let [first, last, held] = [NaN, NaN, 0];
  const results = {
    end: () => latest,
    min: () => min,
    max: () => max,
    mean: () => sum / count,
    first: () => first / rate,
    last: () => last / rate,
    seconds: () => held / rate,
    rest: () => (last === lastStep ? NaN : (last + 1 || firstStep) / rate),
  };
  return {
    firstStep,
    lastStep,
    add(value, step) {
      latest = value;
      if (Number.isNaN(value)) return;
      min = Math.min(min, value);
      max = Math.max(max, value);
      sum += value;
      count++;
      if (value === 0) return;
      if (Number.isNaN(first)) first = step;
      last = step;
      // A value stands for the step that led to it.
      if (step > firstStep) held++;
    },
    result: results[take ?? "end"],
  };
}
