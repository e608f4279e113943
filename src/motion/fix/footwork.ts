import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { vectorAt } from "../body/series.ts";
import { Correction } from "./correction.ts";
import { soleHeight, type Limb } from "./limbs.ts";
import type { Pins } from "./pins.ts";
import type { Plan } from "./plan.ts";
import { comfortableReach, fullLength } from "./reach.ts";
import { RELEASE } from "./root-path.ts";
import type { Bounds } from "./smoothest.ts";
import { framesOf } from "./timeline.ts";

/** How far the body's correction takes a point of it, on a frame. */
export type Carry = (slot: number, point: ReadonlyVec3) => Vec3;

/** How a limb's end is moved and turned, from where the body carries it. */
export interface Footwork {
  readonly offsets: Correction;
  readonly turns: Correction;
}

/** Seconds over which a foot that steps off the ground returns to its keys. */
const SWING = 0.15;
/** A foot in the air keeps half of its height over the ground, up to this share of the body's. */
const CLEARANCE = 0.03;
/** The shortest that a fix makes a limb, as a share of its length: a full squat. */
const FOLDED = 0.35;
/** Metres by which a straight leg may fall short, rather than pull the body down. */
const SHORTFALL = 0.001;

/** Holds a foot where it is planted, lets it go smoothly, and keeps it out of the floor. */
export function footworkOf(
  plan: Plan,
  limb: Limb,
  pins: Pins,
  carry: Carry,
  bodyTurns: Correction,
): Footwork {
  const { timeline, analysis, airborne } = plan;
  const [offsets, turns] = [new Correction(timeline), new Correction(timeline)];
  const ankles = analysis.kinematics.world(limb.chain.joints[2]).positions;
  const holds = timeline.runs((slot) => limb.held[slot] === 1 || pins.has(slot));
  for (const frame of holds.flatMap(framesOf)) {
    const slot = timeline.slot(frame);
    const carried = carry(slot, vectorAt(ankles, slot));
    offsets.set(slot, vec3.subtract(pins.get(slot) ?? vec3.ZERO, carried));
    turns.set(slot, vec3.scale(bodyTurns.at(slot), -1));
  }
  for (const { startFrame, endFrame } of holds) {
    for (const [edge, away] of [
      [startFrame, -1],
      [endFrame, 1],
    ]) {
      const leaps = airborne[timeline.slot(edge + away)] && !pins.has(timeline.slot(edge));
      const count = timeline.frames(leaps ? RELEASE : SWING);
      for (const correction of [offsets, turns]) {
        if (vec3.length(correction.at(edge)) === 0) continue;
        correction.open(edge + away, away, count, analysis.exempt);
      }
    }
  }
  const grounds = groundHeights(plan, limb);
  const lowest = new Float64Array(timeline.frameCount).fill(-Infinity);
  for (let slot = timeline.first; slot <= timeline.last; slot++) {
    if (limb.held[slot]) continue;
    const drops = limb.points.map(({ positions, radius }) => {
      const point = vectorAt(positions, slot);
      return point[1] - radius + carry(slot, point)[1];
    });
    const sole = soleHeight(limb, slot);
    const kept = Math.min((sole - grounds[slot]) / 2, CLEARANCE * analysis.kinematics.height);
    lowest[slot] = Math.min(sole, grounds[slot] + kept) - Math.min(...drops);
    if (lowest[slot] <= 0) continue;
    for (const away of [-1, 1]) offsets.open(slot, away, timeline.frames(RELEASE), analysis.exempt);
  }
  offsets.blend(0);
  offsets.blend(1, (slot) => [lowest[slot], Infinity]);
  offsets.blend(2);
  turns.blendAll();
  return { offsets, turns };
}

/** For each frame, the lower of the places where the foot last stood and will next stand. */
function groundHeights({ timeline, analysis }: Plan, limb: Limb): Float64Array {
  const heights = new Float64Array(timeline.frameCount).fill(analysis.floor);
  if (limb.part.kind === "hand") return heights;
  for (const swing of timeline.runs((slot) => !limb.part.touching[slot])) {
    const ends = [swing.startFrame - 1, swing.endFrame + 1].map((frame) =>
      timeline.has(frame) ? soleHeight(limb, timeline.slot(frame)) : analysis.floor,
    );
    for (const frame of framesOf(swing)) heights[timeline.slot(frame)] = Math.min(...ends);
  }
  return heights;
}

/** How far the root may go down and up while a limb, whose joints were at `points`, holds on. */
export function limbHeadroom(points: readonly ReadonlyVec3[], strain: ReadonlyVec3): Bounds {
  const keyed = vec3.subtract(points[0], points[points.length - 1]);
  const [x, y, z] = vec3.add(keyed, strain);
  const height = (span: number): number => Math.sqrt(Math.max(0, span * span - x * x - z * z));
  // Bending cannot help a limb that is out of reach sideways.
  const farthest = Math.max(height(comfortableReach(points) + SHORTFALL), 0.8 * Math.abs(y));
  const nearest = height(Math.min(FOLDED * fullLength(points), 0.9 * vec3.length(keyed)));
  return y > 0
    ? [Math.min(nearest, y) - y, farthest - y]
    : [-farthest - y, Math.max(-nearest, y) - y];
}
