// The soft step's tuning constants, with their reasons. Lengths are in metres and times in seconds.

/** A link is no stiffer than its particles' mass over the square of the substep. */
export const SOFT_SUBSTEP_RATE: f32 = 720;
