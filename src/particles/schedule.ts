import { InputError } from "../schema/index.ts";
import type { ScheduleSettings } from "./format.ts";

/** A birth this many seconds after a time counts as by it: 0.1 + 0.2 is not 0.3. */
const ROUNDING = 1e-9;

/** `times` events of `count` births, evenly spaced from `start`. */
interface Stream {
  readonly start: number;
  readonly period: number;
  readonly count: number;
  readonly times: number;
}

function timeOf({ start, period, count, times }: Stream, birth: number): number {
  const event = Math.floor(birth / count);
  return event < times ? start + event * period : Infinity;
}

/** Agrees with `timeOf` to the bit. */
function countOf({ start, period, count, times }: Stream, time: number): number {
  let events = Math.floor((time - start) / period) + 1;
  if (start + events * period <= time) events++;
  else if (start + (events - 1) * period > time) events--;
  return Math.min(Math.max(events, 0), times) * count;
}

/** When each particle is born. Ids count the births in order, so they follow from the time alone. */
export class Schedule {
  readonly #streams: Stream[];
  /** The births that each stream has given before `#cursor`. */
  #taken: number[];
  #cursor = 0;

  constructor({ bursts, birthRate = bursts.length > 0 ? 0 : 100, start, stop }: ScheduleSettings) {
    if (stop !== undefined && stop < start) {
      throw new InputError(["stop"], `cannot be before the start, at ${start} s.`);
    }
    this.#streams = bursts.map(({ time, count, every, times }, i) => {
      if (every) return { start: time, period: every, count, times: times ?? Infinity };
      if ((times ?? 1) === 1) return { start: time, period: 1, count, times: 1 };
      throw new InputError(["bursts", i, "times"], 'needs "every", the seconds between them.');
    });
    const period = 1 / birthRate;
    if (Number.isFinite(period)) {
      const times = Math.ceil(((stop ?? Infinity) - start - ROUNDING) * birthRate);
      this.#streams.push({ start, period, count: 1, times: Math.max(times, 0) });
    }
    this.#taken = this.#streams.map(() => 0);
  }

  countBy(time: number): number {
    return this.#countUpTo(time + ROUNDING);
  }

  /** No stretch of so many seconds has more births. */
  mostWithin(seconds: number): number {
    const streams = this.#streams;
    const most = ({ period, count, times }: Stream): number =>
      count * Math.min(times, Math.floor(seconds / period) + 1);
    const end = ({ start, period, times }: Stream): number => start + (times - 1) * period;
    const busyAt = (time: number): number =>
      streams
        .filter((stream) => stream.start <= time && end(stream) >= time - seconds)
        .reduce((sum, stream) => sum + most(stream), 0);
    return Math.max(0, ...streams.map(({ start }) => busyAt(start)));
  }

  /** Quickest for ids in order. */
  timeOf(id: number): number {
    if (this.#streams.length === 1) return timeOf(this.#streams[0], id);
    if (id !== this.#cursor) this.#moveNear(id);
    while (this.#cursor < id) this.#take();
    return this.#take();
  }

  #countUpTo(time: number): number {
    let sum = 0;
    for (const stream of this.#streams) sum += countOf(stream, time);
    return sum;
  }

  #take(): number {
    let earliest = 0;
    let least = Infinity;
    for (let i = 0; i < this.#streams.length; i++) {
      const time = timeOf(this.#streams[i], this.#taken[i]);
      if (time >= least) continue;
      earliest = i;
      least = time;
    }
    this.#taken[earliest]++;
    this.#cursor++;
    return least;
  }

  /** Puts the cursor just before the moment at which `id` is born. */
  #moveNear(id: number): void {
    let [before, after] = [-64, 1];
    while (this.#countUpTo(after) <= id) after *= 2;
    for (let i = 0; i < 64; i++) {
      const middle = (before + after) / 2;
      if (this.#countUpTo(middle) <= id) before = middle;
      else after = middle;
    }
    this.#taken = this.#streams.map((stream) => countOf(stream, before));
    this.#cursor = this.#countUpTo(before);
  }
}
