import { numberOrPreset } from "./presets.ts";

/** The share of its downward speed that a ball turns upward. */
export const BOUNCINESS = {
  none: 0,
  "bowling ball": 0.3,
  football: 0.7,
  "rubber ball": 0.9,
  perfect: 1,
  flubber: 1.1,
} as const;

/** The share of its speed that a ball keeps at a bounce. It is not Coulomb's friction. */
export const SPEED_KEPT = { stop: 0, sand: 0.25, smooth: 0.99, ice: 1, booster: 1.1 } as const;

/** The share of downward speed that a bounce turns upward, or a name in `BOUNCINESS`. */
export type Bounciness = number | keyof typeof BOUNCINESS;

/** The share of its speed that a ball keeps at a bounce, or a name in `SPEED_KEPT`. */
export type SpeedKept = number | keyof typeof SPEED_KEPT;

export const bounciness = numberOrPreset({ min: 0, max: 10 }, BOUNCINESS);
export const speedKept = numberOrPreset({ min: 0, max: 10 }, SPEED_KEPT);

export const BOUNCINESS_HELP =
  'The share of downward speed turned upward, or "none", "bowling ball", "football", "rubber ball", "perfect" or "flubber".';
export const SPEED_KEPT_NAMES = '"stop", "sand", "smooth", "ice" or "booster"';
