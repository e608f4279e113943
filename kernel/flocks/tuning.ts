// A rule's strength at a weight of 1. The rates are per second, and far below that of the substeps.

/** A boid takes up its neighbours' velocity in about half a second. */
export const ALIGNMENT_RATE: f32 = 2;
/** Seeking, fleeing and following a path outdo alignment, or a flock would not be led. */
export const STEERING_RATE: f32 = 3;
export const CRUISE_RATE: f32 = 1;
/** Of the greatest force, towards a centre that is one radius away. */
export const COHESION_SHARE: f32 = 0.5;
/** Of the greatest force, along each axis. */
export const WANDER_SHARE: f32 = 0.25;

/** Nearer than this share of the spacing, two boids have no line between them to part along. */
export const COINCIDENT: f32 = 1e-3;

/** A roll closes on its angle in a sixth of a second, which hides the jitter of the forces. */
export const ROLL_RATE: f32 = 6;
/** In rad/s. Only a boid that comes out of a loop upside down needs as much. */
export const MAX_ROLL_SPEED: f32 = 5;
/** In rad/s. Above any steered turn; it smooths the heading of a boid that stops or is struck. */
export const MAX_TURN_SPEED: f32 = 20;
