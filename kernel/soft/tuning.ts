// The soft step's tuning constants, with their reasons. Lengths are in metres and times in seconds.

/**
 * The air's force is measured again before the flow has passed this share of a cell, or lost this
 * share of its speed. Held for longer, it makes ripples as fine as the mesh.
 */
export const AIR_REFRESH: f32 = 0.5;

/** The flow is turned by this angle, or a sheet exactly edge-on to it would never buckle or flap. */
export const AIR_SKEW: f32 = 1e-3;

/** Drag along a surface, as a share of that across it: 0.024 for both sides of a rough sheet. */
export const SKIN_FRICTION: f32 = 0.02;

/** Gusts change as they travel, at this share of the wind's speed, so that none stands still. */
export const GUST_CHURN: f32 = 0.3;

/** Every awake soft body pays for these. Past it, a ball or a jelly is softer than it was given. */
export const MOST_VOLUME_SUBSTEP_RATE: f32 = 4800;
/** The lever arm of a ball's support, over its radius: a football's on a hard floor. */
export const SOFT_ROLLING_RESISTANCE: f32 = 0.02;
/** A skin's triangle has its area over this share of its squared size until it is drawn out 3 to 1. */
export const LEAST_SKIN_ROUNDNESS: f32 = 0.6;
/** Of a tetrahedron's mobility. Keeps one that is crushed to a line from being flung open. */
export const LEAST_SQUEEZE_GIVE: f32 = 0.1;
/** Tension times h², over mass and segment length. Below this, a strand needs no second solution. */
export const SLACK_STRAND: f32 = 0.1;
/** A strand's stiffness times h², over a particle's mass. At more, f32 loses the mass in the sum. */
export const STIFFEST_STRAND: f32 = 3e4;

/** Substeps a second. With fewer, yarns that cross hand each other a load too slowly. */
export const SOFT_SUBSTEP_RATE: f32 = 480;
/**
 * The share of an echo that the next one keeps. An echo comes late, so at a half it would cancel all
 * the damping of slow swings. Below a fifth, a sheet would buzz from one substep to the next.
 */
export const ECHO_MEMORY: f32 = 0.35;
/** More passes overshoot, and an echo of that would grow. */
export const MOST_ECHOED_PASSES = 8;
/** Past this, an echo would throw the ends of a sheet's shortest links past each other, for ever... */
export const MOST_UNEVENNESS: f32 = 2.5;
/** ...and one pass would leave its needles buzzing, so it takes one each way. */
export const UNEVEN_PASSES = 2;
/** Passes a substep that any body may take. Past them it is limper, or stretches more, than given. */
export const MOST_PASSES = 8;
/** Hinges at the limit of their passes are half as stiff as given. With this to spare, nine tenths... */
export const FINE_BENDING_GAIN: f32 = 4;
/** ...which a body gets as far as its particles times its passes stay below this. */
export const FINE_BENDING_WORK = 32768;
/** In 1/s². Hinges that were twice as stiff would turn f32's rounding into a force that lifts a sheet. */
export const STIFFEST_HINGE: f32 = 1.7e8;
/** Hinges this far below their limit barely act in a substep, and are solved in every other one... */
export const LIMP_BENDING: f32 = 0.03;
/** ...unless any would then pass its limit. */
export const STIFFEST_LIMP_BENDING: f32 = 0.25;
/** The false strain, under its own weight, that a sheet with crooked yarns is allowed. */
export const KINK_STRAIN: f32 = 0.006;
/** One that hangs without tethers is allowed this share of the true strain, within this much work. */
export const FINE_KINK_SHARE: f32 = 0.1;
export const FINE_KINK_WORK = 16384;
export const MOST_FINE_YARN_PASSES = 16;
/** The cell widths by which a pin's load may throw the particles beside it in one pass. */
export const PIN_THROW: f32 = 0.7;
/** The root mean square of all throws, in cell widths, above which a body takes more passes... */
export const MOST_THROW: f32 = 0.05;
/** ...and above which it would start to shake, so that one with no passes left is made softer. */
export const WILD_THROW: f32 = 0.12;
/** Passes are given up down to this many times the gain needed, so that their number does not hunt... */
export const SPARE_GAIN: f32 = 1.1;
/** ...or this many in a heap, where throws that do no harm elsewhere knock its layers about... */
export const HEAP_SPARE_GAIN: f32 = 1.6;
/** ...and softness below this share of a wild throw. Both go at this rate, in 1/s. */
export const CALM_SHARE: f32 = 0.4;
export const EFFORT_DECAY_RATE: f32 = 6;
/** A smaller body's colours are too short for threads to share. */
export const LEAST_SHARED_PARTICLES = 1500;

/** Keeps a yarn that is stretched straight between two pins solvable in f32. */
export const LEAST_LINK_GIVE: f32 = 1e-4;
/** Near this a yarn is no stiffer than its links solved one by one, which no pull upsets. */
export const MOST_LINK_GIVE: f32 = 0.5;
/** The lengths by which a link may push its ends apart in a pass. With fewer, a blow crushes a fine sheet... */
export const MOST_LINK_PUSH: f32 = 0.9;
/** ...but a heap's links are pushed for good, and must buckle calmly. */
export const HEAP_LINK_PUSH: f32 = 0.5;
/** A yarn whose tension leaves a particle less than this share of its move would gain much momentum. */
export const TAUT_YARN: f32 = 0.6;
/** Rips wait for the end of a step. Till then a thread pulls no harder than at this many times its limit. */
export const YIELD_RATIO: f32 = 1.25;
/** Radians a substep. The gradient of an angle holds no further. */
export const MOST_HINGE_TURN: f32 = 0.5;

/** A soft load lends up to this share of its mass to what is within this share of an edge from it. */
export const BURDEN_LOAN_SHARE: f32 = 0.25;
export const BURDEN_RANGE: f32 = 0.02;

/** A soft body rests when none of its particles is faster than this... */
export const SOFT_SLEEP_SPEED: f32 = 0.02;
/** ...nor than this many times its size a second. */
export const SOFT_SLEEP_SIZES_PER_SECOND: f32 = 0.05;
/**
 * Layers that press on each other may tremble and get nowhere. Such a body rests while the root mean
 * square of its speeds is below this many times that limit, and no particle drifts faster than it.
 */
export const TREMBLE_RATIO: f32 = 3;
/** A sleeper wakes once a pin has moved this far, which is above rounding. */
export const PIN_SLACK: f32 = 1e-4;
/**
 * How far into the substep a skin is measured. Looking ahead damps its finest ripples, and lowers
 * the fastest stable one to (ωh)² = 4 / (1 + 2 · this).
 */
export const SKIN_FORESIGHT: f32 = 0.3;
