// The constants of contact between soft and rigid bodies. Lengths are in metres, times in seconds.

/** Candidates are gathered for this many times the motion that is foreseen. */
export const REACH_FACTOR: f32 = 1.5;
/** And for this acceleration, in m/s², so that a body at rest gathers once a step. */
export const REACH_ACCELERATION: f32 = 20;

/**
 * An overlap shrinks by this times the substep squared, in each substep. It must exceed what a
 * loaded contact gives, about five times gravity. More would toss cloth that starts in the floor.
 */
export const RECOVERY: f32 = 120;
/** A particle whose centre is inside a shape is also lifted at this speed, which it does not keep. */
export const LIFT_SPEED: f32 = 1;
/** A pin that starts far from its place on a dynamic body closes the gap at this speed. */
export const PIN_SPEED: f32 = 5;

/** A fast contact is measured again nearer to where it happens, at most this many times in all. */
export const ADVANCES = 4;
export const WIRE_ADVANCES = 8;
/** Wires are gone over again, up to this many times, while one is hit by this share of its clearance. */
export const ROUGH_PASSES = 16;
export const ROUGH_SHARE: f32 = 0.1;
/** An element lists its snags for up to this many more substeps at its present speed. */
export const SNAG_FORESIGHT: f32 = 8;
/** A slide needs only one below this share of √(the particle's radius × that of its path round the shape). */
export const SLOW_SLIDE_SHARE: f32 = 0.3;
/** A surface with no thickness would not know which side of an edge it is on. */
export const LEAST_RADIUS: f32 = 5e-4;
/** A shape may bulge between particles by this share of their radius before triangles are tested. */
export const BULGE_SHARE: f32 = 0.75;
/** A corner of a triangle moves no more than this many times as far as the point of contact. */
export const MAX_LEVERAGE: f32 = 4;

/** A load that friction holds creeps by what these leave undone, in each step. */
export const REGRIP_PASSES = 2;

/** Loans follow a rising load at once, before the cloth has stretched, and a falling one this slowly. */
export const LOAD_MEMORY: f32 = 0.3;
/** Per second. A blow may bring all of a slack body to its own speed this fast. */
export const SWEEPING_RATE: f32 = 480;
/** They stay until it is under this share of its peak. Loans that rose and fell with it would pump it. */
export const LOAD_LATCH: f32 = 0.2;
/**
 * A particle borrows when it is within this share of the longest edge from the lender. One that was
 * heavy and not pressed would rattle between its threads.
 */
export const LOAN_RANGE_SHARE: f32 = 0.02;
/** A hung body and what it bears are damped this many times as fast: a hammock stills in seconds. */
export const LOAD_DAMPING: f32 = 6;
/** By no more than this share of the load, so that a torn scrap cannot brake what it clings to. */
export const MOST_DAMPING_SHARE: f32 = 0.5;
/** A load's motion against the pins is also braked at this rate, by up to this share of its weight. */
export const RUBBING_RATE: f32 = 60;
export const RUBBING_SHARE: f32 = 0.05;
/** In m/s². It turns a load into a mass, whatever the world's gravity. */
export const USUAL_GRAVITY: f32 = 10;
/** The force that the rigid solve is told to expect grows by at most this, in N/kg, after doubling. */
export const EXPECTED_GROWTH: f32 = 10;

/** A body that joints hold seems up to this many times as heavy, and learns as slowly. */
export const MOST_BRACING: f32 = 16;
/** One that is joined to the ground seems this heavy. More would drown its load in rounding. */
export const ANCHORED_BRACING: f32 = 200;
/** Joints and rigid contacts are springs, so they are told of this share of a change of force a step. */
export const ANCHORED_TRUST: f32 = 0.1;
export const RIDDEN_TRUST: f32 = 0.15;
export const GROUNDED_TRUST: f32 = 0.15;
/** One that stands under a load seems this many times as heavy as the friction on it. */
export const FOOTING_BRACING: f32 = 4;
/** A body that comes down faster than this does not stand yet. */
export const LANDING_SPEED: f32 = 0.05;
/** In N/kg. The rigid solve would press a body on the ground into it with more, or fling it. */
export const MOST_GROUNDED_LOAD: f32 = 400;
/** What slopes by less than 60° is ground. */
export const FOOTING_COSINE: f32 = 0.5;
/** Per second. A particle that has a loan and is not pressed would ring between its threads. */
export const LOAN_CALMING: f32 = 200;

/** A particle looks this many of its radii ahead for a mesh's triangles. */
export const MESH_LOOK: f32 = 4;
/** No particle goes farther in a substep. */
export const MESH_FARTHEST_LOOK: f32 = 4;
/** Off a triangle's face, it looks again once it has moved this share of its radius. */
export const MESH_SLACK_SHARE: f32 = 0.75;
