// The tuning constants of collision between soft bodies. Margins and travel are in mean edges.

/** A convex sheet must lean more than 60° from some direction before it can wrap round and meet itself. */
export const FLAT_COSINE: f32 = 0.5;
/** A flat piece stays a graph over a plane until a face has turned by the other 30°. */
export const TURNED_COSINE: f32 = 0.87;
/** Neighbours meet only once their centres are nearer than at rest by over half a face's height. */
export const FOLD_SHARE: f32 = 0.3;
/** Patches of 64 faces are enough work to hand to a thread. */
export const SEED_LEVEL = 2;
/** Twenty times those of two patches pressed flat. It bounds the memory of a body crushed to a point. */
export const MAX_SEED_CONTACTS = 16384;

/** A search costs about as much as four substeps. */
export const SHORTEST_ROUND: f32 = 1 / 120;
/** A round is cut short if particles would pass each other by more than this. */
export const ROUND_TRAVEL: f32 = 8;
/** A particle may stray by the least margin, and by what it covers in this time, up to the most. */
export const LEAST_MARGIN: f32 = 0.05;
export const MARGIN_TIME: f32 = 0.001;
export const MOST_MARGIN: f32 = 0.25;
/** A round ends once one has strayed by this many margins. The thickness covers the rest. */
export const STRAY_RATIO: f32 = 4;
/** Bodies are paired early enough for one of them to gain this speed within the step. */
export const SURPRISE_SPEED: f32 = 5;

/** Two triangles' edges keep this share of the thickness, so layers lie on their fewer vertices. */
export const EDGE_SHARE: f32 = 0.4;
/** Faces that share a corner cross only if each reaches this share of their thickness past the other. */
export const ROUNDING_SHARE: f32 = 1e-3;
/** Parts of one body keep at most this share of their distance at rest, so neighbours never fight. */
export const REST_GAP_SHARE: f32 = 0.5;
/** Features that overlap part no faster than this. */
export const PARTING_SPEED: f32 = 0.1;
/** A contact is located again once it has slid this share of its thickness. */
export const SLIDE_SHARE: f32 = 0.1;
/** A substep goes over its contacts again while any was deeper than this share of its gap. */
export const SETTLED_SHARE: f32 = 0.4;
export const MAX_CONTACT_PASSES = 8;
/** Those passes ask for this share of the gap. */
export const SQUEEZED_SHARE: f32 = 0.7;
/** A push within 60° of straight into a support is borne by it. Friction tilts a support by up to 45°. */
export const SUPPORT_COSINE: f32 = 0.5;

/** Features closer than this share of their thickness count as crossed. */
export const CLEARANCE_SHARE: f32 = 0.03;
/** A triangle is taken to be this much larger, so that no edge slips between two by rounding. */
export const SEAM_SHARE: f32 = 1e-4;
/** Zones nearly always stop growing within ten passes. */
export const MAX_REPAIR_PASSES = 64;
/** A zone follows its pins, and failing those the particles that something firm supports. */
export const PINNED_MASS: f32 = 1e12;
export const SUPPORTED_MASS_RATIO: f32 = 1e4;
