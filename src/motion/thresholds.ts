import { clamp } from "../math/index.ts";

// Lengths and speeds are for a person of `STATURE`. They scale with the character: lengths in
// proportion, and speeds with the square root, as they do between animals that move alike.

export const STATURE = 1.75;

/** What counts as touching. Metres and seconds. */
export const TOUCH = {
  /** Rates are taken over this time to each side, which quiets a capture's jitter. */
  window: 1 / 30,
  /** Captured toes move at under 0.2 m/s in a stance, and at over 1 m/s in a swing. */
  restSpeed: 0.3,
  /** A foot with no toe joint rolls at up to this share of a runner's speed. */
  slip: 0.25,
  /** A shorter rest is a limb turning back, and a shorter break in one is jitter. */
  restTime: 0.04,
  /** A captured hand moves at up to 0.85 m/s about the bar that it holds, but half that upward. */
  gripSpeed: 1,
  /** A captured runner's feet clear the floor by little more than this. */
  clearance: 0.015,
  /** A captured floor is uneven by up to 5 cm. A step is twice as high as this. */
  unevenness: 0.08,
  /** A foot that glides stays this near to the height at which it stood. A step lifts it more. */
  glide: 0.008,
  /** A rest in the air that is longer than this is on something: keyed hovers are shorter. */
  hoverTime: 1.5,
  /** Hands that rest overhead for this long hold something. */
  hangTime: 0.5,
  /** From the centre of mass to the shoulders. A hand that the body hangs from is higher. */
  overhead: 0.4,
  /** How far the body goes over a hand that it vaults on. */
  vault: 0.4,
  /** A paw's last joint may be this far above its pad. */
  pad: 0.2,
  /** A seat that is sat on is no higher than this above the knees, nor nearer to the heels. */
  chair: 0.18,
  /** A hand that stays put while the body moves this far holds something. */
  leverage: 0.1,
  /** Half the width of a foot or a palm, which the skeleton lacks. */
  halfWidth: 0.045,
} as const;

/** What counts as a flight. */
export const AIR = {
  /** Captured flights start and end where the fall passes this share of their gravity. */
  freeShare: 2 / 3,
  /** The feet are within this of the ground while they push off or land on their toes. */
  tiptoe: 0.07,
  /** A captured run's flights last 0.1 s. Much less is a shuffle or a glitch. */
  shortest: 0.08,
  /** Longer, in seconds, and it swims, flies or rides. A jump on the Moon lasts 3 s. */
  longest: 6,
  /** A jump at a third of its speed still falls at this, in m/s². */
  weakest: 1,
  /** A path that rises or drops this far is a flight whatever its shape. */
  leap: 0.15,
  /** Below this many seconds, a fitted gravity is mostly noise. */
  judged: 0.2,
} as const;

/** What counts as a game clip. */
export const CYCLE = {
  /** A loop's ends agree to this. A captured stride differs from the last by several times more. */
  seam: 0.012,
  /** On the spot, the body ends up within this share of the distance that its feet cover. */
  travel: 0.25,
  /** The slowest walk, in m/s. */
  slowest: 0.15,
  /** The share of the time on the ground for which the feet go the floor's way. */
  agreement: 0.6,
  /** A keyed stance is seldom at one speed: it may stray by this share of the floor's travel. */
  slack: 0.25,
} as const;

/** What counts as a fault. */
export interface Tolerances {
  /** Fitted gravity as a share of the expected. Captured flights fit 6.9 to 12.4 m/s². */
  readonly gravity: readonly [low: number, high: number];
  /** RMS from the best true arc. Captured flights are up to 23 mm from a parabola. */
  readonly arc: number;
  /** RMS from the flight's own parabola. */
  readonly roughness: number;
  /** RMS from a straight line at a steady speed, seen from above. Captured ballet strays 9 mm. */
  readonly steering: number;
  /** In m²/s for each kilogram. Captured ballet changes by 0.14, and by 0.17 at 30 fps. */
  readonly spin: number;
  /** Outside the support. The body model alone can be 2 to 3 cm out. */
  readonly balance: number;
  /** Captured toes drift 13 to 31 mm in a stance, and at worst 96 mm. */
  readonly slide: number;
  /** Under the floor. Captured feet sink up to 7 cm. */
  readonly depth: number;
}

const NORMAL: Tolerances = {
  gravity: [6.5 / 9.81, 13 / 9.81],
  arc: 0.03,
  roughness: 0.025,
  steering: 0.03,
  spin: 0.18,
  balance: 0.06,
  slide: 0.1,
  depth: 0.08,
};

/** For keyed motion, which has no capture error to excuse. */
const STRICT: Tolerances = {
  gravity: [8.5 / 9.81, 11.5 / 9.81],
  arc: 0.01,
  roughness: 0.01,
  steering: 0.01,
  spin: 0.05,
  balance: 0.02,
  slide: 0.03,
  // The 2 cm of sole under the toe joints is a guess.
  depth: 0.03,
};

/** The tolerances for a character of `size` times `STATURE`. People of any height share theirs. */
export function tolerances(strict: boolean, size: number): Tolerances {
  const { gravity, arc, roughness, steering, spin, balance, slide, depth } = strict
    ? STRICT
    : NORMAL;
  const scale = size / clamp(size, 0.8, 1.15);
  return {
    gravity,
    // Gravity is the same for a giant, and so is the error that a wrong one makes.
    arc: arc * Math.min(scale, 1),
    roughness: roughness * scale,
    steering: steering * scale,
    spin: spin * scale ** 1.5,
    balance: balance * scale,
    slide: slide * scale,
    depth: depth * scale,
  };
}

/**
 * Captured feet skim up to 14 cm while the other foot stands, or for an instant as they land. They
 * then move at over `haste` times their usual speed in the stance.
 */
export const SKIM = { allowance: 1.6, time: 0.12, haste: 3 } as const;

/** What counts as a held pose: slower than a sway, for longer than the turn of a movement. */
export const HOLD = { speed: 0.08, time: 0.5 } as const;

/** What counts as a fall about the feet. Angles are from upright, in radians. */
export const FALL = {
  /** Within this lean the ankles can still hold the body. */
  from: 0.2,
  /** A sprinter leaves the blocks at 45°; a fall goes further. */
  past: 0.9,
  /** The least turn, for a fit that means something. */
  turn: 0.5,
  /** A body that folds to less than this share of its length is sitting or crouching down. */
  stiffness: 0.8,
} as const;
