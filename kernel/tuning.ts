// Every tuning constant, with its reason. Lengths are in metres and times in seconds.
// A "share" is a fraction of a shape's inner radius, so that dominoes behave as crates do.

/** Stacks need about this many substeps a second, so a slow world takes more of them a step. */
export const SUBSTEP_RATE: f32 = 240;
export const MIN_SUBSTEPS = 4;
export const MAX_SUBSTEPS = 24;

/**
 * Contact frequency over substep rate: 43 Hz by default. At 30 Hz, 20 crates sag 10 cm. Past
 * √2 / 2π = 0.22 a stack's slowest sway grows, as two passes a substep cannot keep up with it.
 */
export const CONTACT_STIFFNESS: f32 = 0.18;
/** More would damp a single contact better, but a large stack's sway worse. */
export const CONTACT_DAMPING_RATIO: f32 = 4;
/** Overlapping bodies part no faster than this. */
export const MAX_PUSH_SPEED: f32 = 2;
/** Bodies that overlap by more than this share keep none of the speed of being pushed apart. */
export const DEEP_SHARE: f32 = 0.4;
/** Bodies with a smaller inner radius part more slowly, so as not to be thrown far above their size. */
export const FULL_PUSH_RADIUS: f32 = 0.5;

/** A manifold that has just stopped an approach this fast gets this many more rounds. */
export const LANDING_SPEED: f32 = 0.3;
export const LANDING_ROUNDS = 3;

/** Contacts are made this far ahead, to be ready for motion that was not foreseen. */
export const LOOK_AHEAD: f32 = 0.02;
export const LOOK_AHEAD_SHARE: f32 = 0.25;
/** A manifold is reused until its pair has moved this far, which bounds its lever arms' error. */
export const RECYCLE_DISTANCE: f32 = 0.01;
export const RECYCLE_SHARE: f32 = 0.03;
/** Radians that stacked faces may lean before their manifold is made again. */
export const STACK_LEAN: f32 = 0.03;
/** Radians a step up to which a point of a turning body is taken to move in a line. */
export const MODEST_TURN: f32 = 0.4;
/** Advancing a fast pair to its first touch nearly always takes under five rounds. */
export const MAX_ADVANCES = 12;
/** Impulses carry over to a new manifold whose normal has turned less than 25°. */
export const WARM_START_COSINE: f32 = 0.9;

/** A broad-phase box is this much larger than its body, so that it seldom has to move. */
export const BOX_MARGIN: f32 = 0.1;
export const BOX_MARGIN_SHARE: f32 = 0.3;
/** Steps of straight travel that a new broad-phase box makes room for. */
export const BOX_STEPS_AHEAD: f32 = 2.5;

/** An approach is a bounce once it is faster than gravity makes it in this many substeps... */
export const BOUNCE_GRAVITY_SUBSTEPS: f32 = 5;
/** ...plus this, which is above the solver's noise. */
export const MIN_BOUNCE_SPEED: f32 = 0.02;
/** An impact passes along at least this many touching bodies in one substep. */
export const MAX_BOUNCE_SWEEPS = 12;
/** Rounds that share an impact between the points of one manifold. */
export const BOUNCE_ROUNDS = 16;

export const MAX_SPEED: f32 = 1000;
/** What an impulse may leave a body with, before the next step caps it by `MAX_TURN`. */
export const MAX_SPIN: f32 = 1000;
/** Radians a plain substep. The series for rotations hold up to here. */
export const MAX_TURN: f32 = 1;

/** A body rests when none of its points is faster than this... */
export const SLEEP_SPEED: f32 = 0.05;
/** ...nor than this many times its radius a second. */
export const SLEEP_RADII_PER_SECOND: f32 = 0.25;
export const SLEEP_TIME: f32 = 0.5;
/** A body that touches nothing has no jitter to ignore, so it must be this much slower still. */
export const FREE_SLEEP_SHARE: f32 = 0.001;
/** One that only hangs from joints may be swinging gently. */
export const HANGING_SLEEP_SHARE: f32 = 0.4;

/** Touching bodies count as apart once their gap is twice this. */
export const TOUCH_DISTANCE: f32 = 0.001;
export const TOUCH_SHARE: f32 = 0.02;
/** A slower meeting is no hit. */
export const MIN_HIT_SPEED: f32 = 0.1;

/** Joint frequency over substep rate: 67 Hz by default. A chain's sway grows only past 0.32. */
export const JOINT_STIFFNESS: f32 = 0.28;
export const JOINT_DAMPING_RATIO: f32 = 2;
/** A joint that has been torn open closes no faster than this, in m/s or rad/s. */
export const MAX_JOINT_SPEED: f32 = 30;
/** The share of its error that a position motor sets out to close in one substep. */
export const SERVO_RATE: f32 = 0.125;
/** How hard a motor corrects its speed, against the inertia it drives. */
export const SERVO_GAIN: f32 = 4;
export const MOTOR_GAIN: f32 = 1e4;

/** A body this far out has lost all precision, and is set aside like one that is not finite. */
export const MAX_DISTANCE: f32 = 1e7;

/** An island takes more substeps once faces that lie on each other give by this share... */
export const FACE_GIVE_SHARE: f32 = 0.08;
/** ...or any other contact, which shows less and has no stack's balance to keep... */
export const POINT_GIVE_SHARE: f32 = 0.3;
/** ...or a joint, by this much of its smaller body's outer radius. */
export const JOINT_GIVE_SHARE: f32 = 0.05;
/** ...or by this many radians. */
export const JOINT_GIVE_ANGLE: f32 = 0.08;
/** A stack of small blocks cannot wait to be measured, so new faces expect this many layers. */
export const EXPECTED_LAYERS: f32 = 20;
/** A joint expects this many times its heavier body's weight: that of a swing, on a turning link. */
export const EXPECTED_WEIGHTS: f32 = 6;

/** A body is set aside once more steps than this have failed in a row. */
export const MAX_FAILURES = 30;
