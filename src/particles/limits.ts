/** In one system, with all that its particles give birth to: about 450 MB. */
export const MAX_PARTICLES = 4_000_000;

/** The least default capacity of a `ParticleSystem`, whose calls of `emit` cannot be foreseen. */
export const ROOM_TO_EMIT = 10_000;

/** Children, grandchildren and their children. */
export const MAX_GENERATIONS = 3;
