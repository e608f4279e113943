// The tuning constants of collision between soft bodies. Margins and travel are in mean edges.

/** A convex sheet must lean more than 60° from some direction before it can wrap round and meet itself. */
export const FLAT_COSINE: f32 = 0.5;
/** Neighbours meet only once their centres are nearer than at rest by over half a face's height. */
export const FOLD_SHARE: f32 = 0.3;
/** Patches of 64 faces are enough work to hand to a thread. */
export const SEED_LEVEL = 2;
/** Twenty times those of two patches pressed flat. It bounds the memory of a body crushed to a point. */
export const MAX_SEED_CONTACTS = 16384;

/** A round is cut short if particles would pass each other by more than this... */
export const ROUND_TRAVEL: f32 = 12;
/** ...but no shorter than this, below which more searches cost more than their fewer contacts save. */
export const SHORTEST_ROUND: f32 = 1 / 240;
/** Contacts are found within the least margin, and what a particle covers in this time, up to the most. */
export const LEAST_MARGIN: f32 = 0.03;
export const MARGIN_TIME: f32 = 0.001;
export const MOST_MARGIN: f32 = 0.1;
/** A body with this many closed contacts for each particle is a heap... */
export const HEAP_CROWDING: f32 = 0.75;
/** ...whose layers jostle each other by this much. Less lets them tremble, and not sleep. */
export const HEAP_MARGIN: f32 = 0.125;
/** Features that slide past each other may close by this share of the slide, as neither is flat. */
export const SLIDE_REACH: f32 = 0.3;
/** A particle of a strand or a heap may stray by its margin and this many radii... */
export const STRAY_DEPTH: f32 = 2;
/** ...and any other by this much more. Less costs more searches than it saves repairs. */
export const LOOSE_STRAY: f32 = 1;
/** Those past this share of it get new contacts too, as they would soon need them. */
export const NEARLY_STRAYED: f32 = 0.7;
/** A search costs about as much as four substeps, so strays wait this long after the last, or for one that is due... */
export const SEARCH_PAUSE: f32 = 1 / 120;
/** ...unless a strand's is this many times too far, as nothing undoes a crossing of two strands... */
export const URGENT_STRAND_STRAY: f32 = 2.5;
/** ...or a surface's. Its old contacts push back most of what a new search would find crossed. */
export const URGENT_SURFACE_STRAY: f32 = 10;
/** With this share of all particles astray, a search of all faces costs little more. */
export const NEW_ROUND_SHARE: f32 = 0.3;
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
/** A substep goes over its contacts again while any was deeper than this share of its gap... */
export const SETTLED_SHARE: f32 = 0.15;
export const MAX_CONTACT_PASSES = 8;
/** ...but only over those that had less than this share of their thickness to spare. */
export const PRESSED_SHARE: f32 = 0.25;
/** Those passes leave alone a contact that has this share of its gap, which most have. */
export const MET_SHARE: f32 = 0.98;
/** A push within 60° of straight into a support is borne by it. Friction tilts a support by up to 45°. */
export const SUPPORT_COSINE: f32 = 0.5;
/** A particle on a rigid body yields this share of its usual give. With much less, a knot lifts itself and churns. */
export const FIRM_GIVE: f32 = 0.4;

/** Features closer than this share of their thickness count as crossed. */
export const CLEARANCE_SHARE: f32 = 0.03;
/** A triangle is taken to be this much larger, so that no edge slips between two by rounding. */
export const SEAM_SHARE: f32 = 1e-4;
/** Most crossings are shallow. So these passes leave a zone this share of its own motion, and then free it. */
export const GENTLE_PASSES = 20;
export const GENTLE_SHARE: f32 = 0.6;
/** Zones nearly always stop growing within ten passes more. */
export const MAX_REPAIR_PASSES = 64;
/** A zone follows its pins, and failing those the particles that something firm supports. */
export const PINNED_MASS: f32 = 1e12;
export const SUPPORTED_MASS_RATIO: f32 = 1e4;
