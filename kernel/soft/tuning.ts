// The soft step's tuning constants, with their reasons. Lengths are in metres and times in seconds.

/** A link is no stiffer than its particles' mass over the square of the substep. */
export const SOFT_SUBSTEP_RATE: f32 = 720;

/**
 * The air's force is measured again before the flow has passed this share of a cell, or lost this
 * share of its speed. Held for longer, it makes ripples as fine as the mesh.
 */
export const AIR_REFRESH: f32 = 0.5;

/** Drag along a surface, as a share of that across it: 0.024 for both sides of a rough sheet. */
export const SKIN_FRICTION: f32 = 0.02;

/** Gusts change as they travel, at this share of the wind's speed, so that none stands still. */
export const GUST_CHURN: f32 = 0.3;

/** Every awake soft body pays for these. Past it, a ball or a jelly is softer than it was given. */
export const MOST_VOLUME_SUBSTEP_RATE: f32 = 4800;
/** Of a tetrahedron's mobility. Keeps one that is crushed to a line from being flung open. */
export const LEAST_SQUEEZE_GIVE: f32 = 0.1;
/** A strand's stiffness times h², over a particle's mass. At more, f32 loses the mass in the sum. */
export const STIFFEST_STRAND: f32 = 3e4;
