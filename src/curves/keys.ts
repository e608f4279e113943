import { InputError, numberIn, parse } from "../schema/index.ts";

/** A key of a cubic Hermite curve. Its two slopes differ only at a corner. */
export interface Key {
  /** In seconds. */
  readonly time: number;
  readonly value: number;
  /** The change per second on arriving at the key. */
  readonly inSlope: number;
  /** The change per second on leaving it. */
  readonly outSlope: number;
}

export type Handle = readonly [time: number, value: number];

/** A key that also has the same tangents as Bézier handles, a third of the way to each neighbour. */
export interface BezierKey extends Key {
  readonly leftHandle: Handle;
  readonly rightHandle: Handle;
}

const anyTime = numberIn({ min: -Infinity, max: Infinity });

/**
 * The value of keys at a time. Before the first key and after the last, it holds.
 *
 * @example
 * sampleKeys(fitKeys((time) => time * time, { duration: 1 }), 0.5); // 0.25
 */
export function sampleKeys(keys: readonly Key[], time: number): number {
  parse(anyTime, time, ["time"]);
  if (!keys?.length) throw new InputError(["keys"], "needs at least 1 entry.");
  let [before, after] = [0, keys.length - 1];
  if (time <= keys[before].time) return keys[before].value;
  if (time >= keys[after].time) return keys[after].value;
  while (after - before > 1) {
    const middle = (before + after) >>> 1;
    if (keys[middle].time <= time) before = middle;
    else after = middle;
  }
  return hermite(keys[before], keys[after], time);
}

export function hermite(from: Key, to: Key, time: number): number {
  const span = to.time - from.time;
  const u = (time - from.time) / span;
  const rise = (to.value - from.value) * u * (3 - 2 * u);
  return from.value + u * (rise + span * (1 - u) * ((1 - u) * from.outSlope - u * to.inSlope));
}

export function withHandles(keys: readonly Key[]): BezierKey[] {
  return keys.map((key, index) => {
    const handle = (neighbor: Key = key, slope: number): Handle => {
      const reach = (neighbor.time - key.time) / 3;
      return [key.time + reach, key.value + slope * reach];
    };
    return {
      ...key,
      leftHandle: handle(keys[index - 1], key.inSlope),
      rightHandle: handle(keys[index + 1], key.outSlope),
    };
  });
}
