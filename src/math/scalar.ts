/** The number from `low` to `high` that is nearest to `value`. */
export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The number `blend` of the way from `a` to `b`. */
export function lerp(a: number, b: number, blend: number): number {
  return a + (b - a) * blend;
}

/** 0 up to `low` and 1 from `high`, with a curve between that starts and ends level. */
export function smoothstep(value: number, low: number, high: number): number {
  const part = clamp((value - low) / (high - low), 0, 1);
  return part * part * (3 - 2 * part);
}
