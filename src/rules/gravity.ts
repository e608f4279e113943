import { LIMITS, type Range } from "../schema/limits.ts";
import { numberOrPreset } from "./presets.ts";

/** Named strengths of gravity, in m/s². The last two are stylised, as keyed jumps often are. */
export const GRAVITY = {
  earth: 9.81,
  moon: 1.62,
  mars: 3.72,
  floaty: 5,
  snappy: 25,
} as const;

/** The downward pull in m/s², or the name of one. */
export type Gravity = number | keyof typeof GRAVITY;

export const GRAVITY_RANGE: Range = { min: 1e-4, max: LIMITS.acceleration.max, unit: "m/s²" };

export const gravityStrength = numberOrPreset(GRAVITY_RANGE, GRAVITY);

export const GRAVITY_HELP =
  'The downward pull in m/s², or "earth", "moon", "mars", "floaty" or "snappy". Default: the scene\'s.';
