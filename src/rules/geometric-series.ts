import { exp, log } from "../math/index.ts";

// Both use Kahan's trick: dividing by the log of the rounded value cancels its rounding error,
// which would otherwise swamp a ratio close to 1.
function expMinusOne(x: number): number {
  const rounded = exp(x);
  if (rounded === 1) return x;
  return Math.abs(x) > 1 ? rounded - 1 : ((rounded - 1) * x) / log(rounded);
}

function logOnePlus(x: number): number {
  const rounded = 1 + x;
  return rounded === 1 ? x : (log(rounded) * x) / (rounded - 1);
}

/** 1 + ratio + ratio² + …, to `count` terms. */
export function seriesSum(ratio: number, count: number): number {
  if (ratio === 1 || count === 0) return count;
  return ratio === 0 ? 1 : expMinusOne(count * log(ratio)) / (ratio - 1);
}

/** The inverse of `seriesSum`, not rounded. Infinity if the series never gets there. */
export function termsToReach(ratio: number, sum: number): number {
  if (ratio === 1) return sum;
  const growth = sum * (ratio - 1);
  return growth <= -1 ? Infinity : logOnePlus(growth) / log(ratio);
}
