import { exp, log } from "./exponential.ts";

/** Beyond this, repeated squaring loses more digits than the logarithm does. */
const LARGEST_SQUARED = 64;

/** `base` to any power. Small whole powers are found by multiplying, so that 3² is exactly 9. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0.5) return Math.sqrt(base);
  if (!Number.isInteger(exponent)) return exp(exponent * log(base));
  if (Math.abs(exponent) > LARGEST_SQUARED) {
    const sign = base < 0 && exponent % 2 !== 0 ? -1 : 1;
    return sign * exp(exponent * log(Math.abs(base)));
  }
  let product = 1;
  for (let bits = Math.abs(exponent), square = base; bits > 0; bits >>= 1, square *= square) {
    if (bits & 1) product *= square;
  }
  return exponent < 0 ? 1 / product : product;
}
