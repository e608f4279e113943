export type Signal = (time: number) => number;

/** The curve is looked at this many times from end to end, at the least. */
export const SCAN_STEPS = 2048;

/** A bend this many times sharper than those on both sides of it is a corner. */
const SHARPER = 4;

/** Narrows a step of the scan to 1e-12 of the duration. */
const HALVINGS = 30;

/** The times at which a curve's slope jumps, of those that lie several steps of the scan apart. */
export function findCorners(at: Signal, duration: number): number[] {
  const step = duration / SCAN_STEPS;
  const values = Array.from({ length: SCAN_STEPS + 1 }, (_, index) => at(index * step));
  const rounding = 1e-11 * Math.max(...values.map(Math.abs));
  const bends = values.map(
    (value, index) => Math.abs(values[index - 1] - 2 * value + values[index + 1]) || 0,
  );
  return bends.flatMap((bend, index) => {
    const isPeak = bend > bends[index - 1] && bend >= bends[index + 1];
    const around = Math.max(bends[index - 2] ?? 0, bends[index + 2] ?? 0);
    return isPeak && bend > SHARPER * around + rounding ? [narrow(at, index * step, step)] : [];
  });
}

/** Of three overlapping halves of a window, the corner is in the one that bends most. */
function narrow(at: Signal, middle: number, reach: number): number {
  for (let halving = 0; halving < HALVINGS; halving++) {
    reach /= 2;
    const middles = [middle - reach, middle, middle + reach];
    const bends = middles.map((time) =>
      Math.abs(at(time - reach) - 2 * at(time) + at(time + reach)),
    );
    middle = middles[bends.indexOf(Math.max(...bends))];
  }
  return middle;
}
