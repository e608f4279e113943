// Math.sin and its kin differ between JavaScript engines. These use only operations that
// IEEE 754 rounds exactly, so they give the same bits everywhere.

const HALF_PI = Math.PI / 2;

// π/2 in three parts (Cody and Waite). The first two have 33 bits, so their products with a
// whole number under 2²⁰ are exact.
const HALF_PI_HIGH = 1.5707963267341256;
const HALF_PI_MIDDLE = 6.077100506303966e-11;
const HALF_PI_LOW = 2.0222662487959506e-21;
const LARGEST_EXACT_ANGLE = 1e6;

/** The Taylor series of cos r (`first` 1) or of sin(r) / r (`first` 2), for |r| ≤ π/4. */
function series(r: number, first: 1 | 2): number {
  let sum = 1;
  for (let n = first + 16; n > 0; n -= 2) sum = 1 - (sum * r * r) / (n * (n + 1));
  return sum;
}

function shiftedSine(angle: number, quarterTurns: number): number {
  const x = Math.abs(angle) > LARGEST_EXACT_ANGLE ? angle % (2 * Math.PI) : angle;
  const k = Math.round(x / HALF_PI);
  const r = k === 0 ? x : x - k * HALF_PI_HIGH - k * HALF_PI_MIDDLE - k * HALF_PI_LOW;
  const quadrant = (k + quarterTurns) & 3;
  const value = quadrant & 1 ? series(r, 1) : r * series(r, 2);
  return quadrant & 2 ? -value : value;
}

/** Within a few units in the last place up to a million radians, and less accurate beyond. */
export function sin(angle: number): number {
  return shiftedSine(angle, 0);
}

/** As accurate as {@link sin}. */
export function cos(angle: number): number {
  return shiftedSine(angle, 1);
}

/** `Math.tan`, with the same bits in every JavaScript engine. */
export function tan(angle: number): number {
  return sin(angle) / cos(angle);
}

/** `Math.atan`, with the same bits in every JavaScript engine. */
export function atan(x: number): number {
  if (Math.abs(x) > 1) return Math.sign(x) * HALF_PI - atan(1 / x);
  // Halving the angle brings its tangent under 0.42, where the series is short.
  if (Math.abs(x) > 0.42) return 2 * atan(x / (1 + Math.sqrt(1 + x * x)));
  let sum = 0;
  for (let n = 43; n > 0; n -= 2) sum = 1 / n - sum * x * x;
  return x * sum;
}

/** The angle of the point (x, y), from -π to π. The origin's is 0. */
export function atan2(y: number, x: number): number {
  if (x === 0) return Math.sign(y) * HALF_PI;
  if (x > 0) return atan(y / x);
  return atan(y / x) + (y < 0 ? -Math.PI : Math.PI);
}

/** `Math.asin`, with the same bits in every JavaScript engine. */
export function asin(x: number): number {
  return atan2(x, Math.sqrt((1 - x) * (1 + x)));
}

/** `Math.acos`, with the same bits in every JavaScript engine. */
export function acos(x: number): number {
  return atan2(Math.sqrt((1 - x) * (1 + x)), x);
}

/** One degree, in radians. */
export const DEGREE = Math.PI / 180;
