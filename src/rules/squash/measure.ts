import { bisect } from "../../math/search.ts";

/** What a landing does to a ball. */
export interface SquashFigures {
  /** How far the centre sinks below its height at rest size, in metres. */
  readonly depth: number;
  /** Seconds for which it is flatter than at rest size. `Infinity` if it never springs back. */
  readonly contactTime: number;
}

/** How near a peak its height no longer tells one time from the next. */
const PEAK_WIDTH = 1e-9;

/**
 * Reads the first landing off the motion alone, as a camera with no gaps between its frames would.
 * `sunk` is how far the centre is below the radius. It is looked at every `step` seconds, from
 * `start` to `end`, and more closely where something happens.
 */
export function measureLanding(
  sunk: (time: number) => number,
  { start, end, step }: { start: number; end: number; step: number },
): SquashFigures {
  const isSunk = (time: number): boolean => sunk(time) > 0;
  let time = start;
  while (time < end && !isSunk(time)) time += step;
  const entry = bisect(isSunk, time, Math.max(time - step, 0));
  while (time < end && sunk(time + step) > sunk(time)) time += step;
  const deepest = peakOf(sunk, Math.max(time - step, entry), time + step);
  const depth = sunk(deepest);
  for (time = deepest; time < end && sunk(time + step) < sunk(time); time += step) {
    if (!isSunk(time + step)) break;
  }
  const highest = isSunk(time + step)
    ? peakOf((t) => -sunk(t), Math.max(time - step, deepest), time + step)
    : time + step;
  return {
    depth,
    contactTime: isSunk(highest) ? Infinity : bisect(isSunk, deepest, highest) - entry,
  };
}

function peakOf(height: (time: number) => number, low: number, high: number): number {
  for (let width = 1; width > PEAK_WIDTH; width *= 2 / 3) {
    const third = (high - low) / 3;
    if (height(low + third) < height(high - third)) low += third;
    else high -= third;
  }
  return (low + high) / 2;
}
