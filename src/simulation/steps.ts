/** A time this near to a step or a frame, in their lengths, is on it: 0.29 × 100 is 28.999…. */
const ROUNDING = 1e-6;

/** The first step that is not before `time`. */
export function stepAt(time: number, rate: number): number {
  return Math.max(0, Math.ceil(time * rate - ROUNDING));
}

/** The last step that is not after `time`. */
export function lastStepBy(time: number, rate: number): number {
  return Math.floor(time * rate + ROUNDING);
}

/** How far `time` is from the step before `stepAt` to that one. */
export function blendAt(time: number, rate: number): number {
  const short = stepAt(time, rate) - time * rate;
  return short < ROUNDING ? 1 : 1 - short;
}
