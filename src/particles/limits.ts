/** In one system, with all that its particles give birth to: about 450 MB. */
export const MAX_PARTICLES = 4_000_000;

/** For a system that has no births of its own, and waits for `emit`. */
export const IDLE_CAPACITY = 10_000;

/** Children, grandchildren and their children. */
export const MAX_GENERATIONS = 3;
