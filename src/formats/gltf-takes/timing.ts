// glTF has times and no frames, so the frames are found from where the keys lie.

/** In order of preference, where keys lie on the frames of several. */
const USUAL_RATES = [30, 24, 25, 60, 50, 48, 120, 100, 90, 30 / 1.001, 24 / 1.001, 60 / 1.001, 240];
/** Keys further apart than this are an animator's poses, not the frames. */
const LOWEST_RATE = 10;
const HIGHEST_RATE = 1000;
/** In seconds: some exporters round times to milliseconds, the first and the last too. */
const ROUNDING = 1e-3;

export interface Timing {
  /** The time of frame 0, which is that of the first key. */
  readonly start: number;
  readonly fps: number;
  readonly frameCount: number;
  /** In frames: a key this near to a frame lies on it. */
  readonly slack: number;
}

/** The frame on which each key lies, fractional if it is between two. */
export function framesOfKeys(times: Float64Array, { start, fps, slack }: Timing): Float64Array {
  return times.map((time) => {
    const frame = (time - start) * fps;
    return Math.abs(frame - Math.round(frame)) <= slack ? Math.round(frame) : frame;
  });
}

class KeyTimes {
  readonly start: number;
  readonly length: number;
  /** What single precision may have cost the last of them, in seconds. */
  readonly noise: number;
  /** The gaps between the keys of the channel that has most, smallest first. */
  readonly gaps: Float64Array;
  readonly #lists: readonly Float64Array[];

  constructor(lists: readonly Float64Array[]) {
    this.#lists = lists;
    this.start = lists.reduce((first, times) => Math.min(first, times[0]), Infinity);
    const end = lists.reduce((last, times) => Math.max(last, times.at(-1)!), -Infinity);
    this.length = end - this.start;
    this.noise = 1e-6 + Math.abs(end) * 2 ** -22;
    const fullest = lists.reduce((most, times) => (times.length > most.length ? times : most));
    const gaps = fullest.subarray(1).map((time, i) => time - fullest[i]);
    this.gaps = gaps.filter((gap) => gap > 0.5 / HIGHEST_RATE).sort();
  }

  lieOn(fps: number, seconds: number): boolean {
    const slack = Math.min(seconds * fps, 0.15);
    return this.#lists.every((times) =>
      times.every((time) => {
        const frame = (time - this.start) * fps;
        return Math.abs(frame - Math.round(frame)) <= slack;
      }),
    );
  }

  /** The rate at which the smallest gap is `frames` long, made exact over all the gaps. */
  rateOfGaps(frames: number): number {
    let [count, seconds] = [frames, this.gaps[0]];
    for (const gap of this.gaps.subarray(1)) {
      count += Math.round((gap * count) / seconds);
      seconds += gap;
    }
    return count / seconds;
  }

  at(fps: number, seconds: number): Timing {
    const slack = Math.min(seconds * fps, 0.15);
    return { start: this.start, fps, slack, frameCount: Math.floor(this.length * fps + slack) + 1 };
  }
}

/** A measured rate, after the round ones that it may stand for. */
function tidied(rate: number): number[] {
  const near = [Math.round(rate), Math.round(rate * 1.001) / 1.001, Math.round(rate * 100) / 100];
  return [...near.filter((fps) => Math.abs(fps / rate - 1) < 0.01), rate];
}

/**
 * @param lists The times of each channel's keys.
 * @param rates The rate that the user gives, and one that is likely where several fit.
 */
export function findTiming(
  lists: readonly Float64Array[],
  rates: { given?: number; likely?: number },
): Timing {
  const keys = new KeyTimes(lists);
  const { gaps, noise, length } = keys;
  const tolerances = [noise, noise + ROUNDING];
  if (rates.given)
    return keys.at(
      rates.given,
      tolerances.find((seconds) => keys.lieOn(rates.given!, seconds)) ?? noise,
    );

  const usual = rates.likely ? [rates.likely, ...USUAL_RATES] : USUAL_RATES;
  const measured = (frames: number): number[] =>
    (gaps.length > 1 ? tidied(keys.rateOfGaps(frames)) : []).filter(
      (fps) => fps >= LOWEST_RATE && fps <= HIGHEST_RATE,
    );
  const isEven = gaps.length > 1 && gaps.at(-1)! < 1.5 * gaps[0];
  const candidates = [...(isEven ? measured(1) : []), ...usual, ...[1, 2, 3].flatMap(measured)];
  for (const seconds of tolerances) {
    const fps = candidates.find((rate) => keys.lieOn(rate, seconds));
    if (fps) return keys.at(fps, seconds);
  }
  // Keys on no grid are sampled about as densely as they come, with a frame on the last one.
  const typical = 1 / (gaps[gaps.length >> 1] ?? Infinity);
  const rate = typical < LOWEST_RATE ? usual[0] : Math.min(typical, HIGHEST_RATE);
  return keys.at(Math.max(1, Math.round(length * rate)) / length, noise);
}
