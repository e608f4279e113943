import { ticks, tickStep } from "d3-array";
import { type ChartAxis, type ChartSeries, isDrawn } from "./form.ts";

export type Extent = readonly [low: number, high: number];

export interface Tick {
  readonly value: number;
  readonly text: string;
}

/** Values that differ by less than this share of their size differ by rounding alone. */
const ROUNDING = 1e-12;

const FEWEST_TICKS = 3;

/** What the series and any `others` cover along one axis. */
export function extentOf(
  series: readonly ChartSeries[],
  axis: "x" | "y",
  others: readonly number[] = [],
): Extent {
  let [low, high] = [Math.min(...others), Math.max(...others)];
  for (const one of series) {
    const values = one[axis];
    for (let i = 0; i < values.length; i++) {
      if (!isDrawn(one, i)) continue;
      low = Math.min(low, values[i]);
      high = Math.max(high, values[i]);
    }
  }
  return low > high ? [0, 1] : [low, high];
}

/** Gives a constant, or a single point, some length of axis to stand on. */
export function opened(extent: Extent, { whole, minSpan = 0 }: ChartAxis): Extent {
  if (!isPoint(extent)) return lengthOf(extent) < minSpan ? resized(extent, minSpan) : extent;
  const size = Math.abs(extent[0]);
  return resized(extent, size < ROUNDING ? 2 : Math.max(size / 5, minSpan, whole ? 2 : 0));
}

export function isPoint([low, high]: Extent): boolean {
  return high - low <= Math.max(-low, high, 1) * ROUNDING;
}

/** The extent about the same middle that is `length` long. */
export function resized([low, high]: Extent, length: number): Extent {
  const middle = (low + high) / 2;
  return [middle - length / 2, middle + length / 2];
}

export function lengthOf([low, high]: Extent): number {
  return high - low;
}

/** Maps an extent on to pixels. */
export function scale(extent: Extent, from: number, to: number): (value: number) => number {
  return (value) => from + ((value - extent[0]) / lengthOf(extent)) * (to - from);
}

/** About `count` round values, each written with the digits that tell it from its neighbours. */
export function ticksOf([low, high]: Extent, count: number, whole = false): Tick[] {
  let wanted = Math.max(FEWEST_TICKS, count);
  while (ticks(low, high, wanted).length < FEWEST_TICKS) wanted++;
  const values = ticks(low, high, wanted).filter((value) => !whole || Number.isInteger(value));
  const step = Math.max(tickStep(low, high, wanted), whole ? 1 : 0);
  const finest = Math.floor(Math.log10(step) + 1e-9);
  const largest = Math.floor(Math.log10(Math.max(-low, high)));
  const write = (value: number): string => {
    if (largest > -5 && largest < 7) return value.toFixed(Math.max(0, -finest));
    return value === 0 ? "0" : value.toExponential().replace("+", "");
  };
  return values.map((value) => ({ value, text: write(value).replaceAll("-", "−") }));
}
