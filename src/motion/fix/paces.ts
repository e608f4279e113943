import { clamp, lerp, smoothstep, vec3 } from "../../math/index.ts";
import { vectorAt } from "../body/series.ts";
import type { FrameSpan } from "../contacts/analysis.ts";
import type { Leap, Plan } from "./plan.ts";
import { framesOf } from "./timeline.ts";

/** A new timing: for each step from a frame of the span to the next, the frames that it takes. */
export interface Pace extends FrameSpan {
  readonly stretches: readonly number[];
  /** Whether the frames before it, and those after, are retimed to meet its speed. */
  readonly blendsIn: boolean;
  readonly blendsOut: boolean;
}

/** Nothing is made more than this many times faster or slower. */
const MAX_STRETCH = 8;
/** Metres that a flight must rise and fall for its top to be a height to keep. */
const CLEAR_TOP = 0.02;
/** The speed in m/s below which a fall is over. */
const STILL = 0.05;

export function pacesOf(plan: Plan): Pace[] {
  const { keep, strength } = plan.settings;
  const flights = keep === "height" ? plan.leaps.filter(({ offArc }) => offArc) : [];
  const paces = [
    ...flights.map((leap) => flightPace(plan, leap)),
    ...plan.topples.map((span) => topplePace(plan, span)),
  ];
  return paces.map((pace) => ({
    ...pace,
    stretches: pace.stretches.map((stretch) =>
      lerp(1, clamp(stretch, 1 / MAX_STRETCH, MAX_STRETCH), strength),
    ),
  }));
}

/** The even pace at which a flight takes as long as a real one to the same height. */
function flightPace({ analysis, timeline }: Plan, leap: Leap): Pace {
  const { startFrame, endFrame, flight } = leap;
  const heights = framesOf(leap).map(
    (frame) => timeline.point(analysis.kinematics.centerOfMass, frame)[1],
  );
  const top = heights.reduce((a, b) => Math.max(a, b));
  const [rise, fall] = [top - heights[0], top - heights[heights.length - 1]];
  const seconds =
    Math.sqrt((2 * rise) / analysis.gravity) + Math.sqrt((2 * fall) / analysis.gravity);
  const steps = endFrame - startFrame;
  let stretch = (seconds * timeline.fps) / steps;
  if (Math.min(rise, fall) < CLEAR_TOP) {
    // A drop or a leap upward has no top. One that does not curve down has no timing that helps.
    stretch = flight.gravity > 0 ? Math.sqrt(flight.gravity / analysis.gravity) : 1;
  }
  // Feet on a moving floor must keep its speed, so there the pace changes in the air.
  const blends = vec3.length(analysis.floorVelocity) === 0;
  const weights = Array.from({ length: steps }, (_, i) =>
    blends ? 1 : smoothstep(Math.min(i + 0.5, steps - i - 0.5), 0, steps / 4),
  );
  const mean = weights.reduce((a, b) => a + b) / steps;
  const stretches = weights.map((weight) => lerp(1, stretch, weight / mean));
  return { startFrame, endFrame, stretches, blendsIn: blends, blendsOut: blends };
}

/** An inverted pendulum turns the height that it loses into speed: J ω² / 2 = J ω₀² / 2 + g Δh. */
function topplePace({ analysis, timeline }: Plan, fall: FrameSpan): Pace {
  const { centerOfMass, inertia, touchPoints } = analysis.kinematics;
  const height = (frame: number): number => timeline.point(centerOfMass, frame)[1];
  const { startFrame } = fall;
  // The finding stops short of the ground, but the fall must not slow down before it gets there.
  let { endFrame } = fall;
  while (height(endFrame + 1) < height(endFrame) - STILL / timeline.fps) endFrame++;
  const slots = framesOf({ startFrame, endFrame }).map((frame) => timeline.slot(frame));
  const feet = touchPoints.filter(({ kind }) => ["heel", "toe", "paw"].includes(kind));
  const pivot = feet.reduce(
    (sum, { positions }) => vec3.addScaled(sum, vectorAt(positions, slots[0]), 1 / feet.length),
    vec3.ZERO,
  );
  const arms = slots.map((slot) => vec3.subtract(vectorAt(centerOfMass, slot), pivot));
  const [x, y, z] = vec3.normalize(vec3.cross(arms[0], arms[arms.length - 1]));
  const start = vec3.angleBetween(arms[0], arms[1]) * timeline.fps;
  const stretches = slots.slice(1).map((slot, i) => {
    const [xx, yy, zz, xy, xz, yz] = inertia.subarray(6 * slot, 6 * slot + 6);
    const own = xx * x * x + yy * y * y + zz * z * z + 2 * (xy * x * y + xz * x * z + yz * y * z);
    const moment = own + vec3.dot(arms[i], arms[i]);
    const speed = (arm: number): number =>
      Math.sqrt(
        start ** 2 + (2 * analysis.gravity * Math.max(0, arms[0][1] - arms[arm][1])) / moment,
      );
    const mean = (speed(i) + speed(i + 1)) / 2;
    return mean > 0 ? (vec3.angleBetween(arms[i], arms[i + 1]) / mean) * timeline.fps : 1;
  });
  return { startFrame, endFrame, stretches, blendsIn: true, blendsOut: false };
}
