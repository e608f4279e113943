import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { FrameSpan } from "../contacts/analysis.ts";
import type { Finding } from "../findings/finding.ts";
import { soleHeight, type Limb } from "./limbs.ts";
import type { Plan } from "./plan.ts";
import { framesOf } from "./timeline.ts";

/** By frame, how far to move a foot so that it neither slides nor sinks. */
export type Pins = Map<number, ReadonlyVec3>;

export function pinsOf(plan: Plan, limb: Limb): Pins {
  const { timeline, analysis, settings } = plan;
  const own = (findings: readonly Finding[]): Uint8Array =>
    timeline.mark(findings.filter(({ part }) => part === limb.part.name));
  const [sliding, sunk] = [own(plan.slides), own(plan.sinkings)];
  const flagged = (marks: Uint8Array) => (span: FrameSpan) =>
    framesOf(span).some((frame) => marks[timeline.slot(frame)]);
  const pins: Pins = new Map();
  const add = (frame: number, offset: ReadonlyVec3): void => {
    const slot = timeline.slot(frame);
    pins.set(slot, vec3.addScaled(pins.get(slot) ?? vec3.ZERO, offset, settings.strength));
  };
  const planted = (slot: number): boolean => limb.part.touching[slot] === 1 || sliding[slot] === 1;
  for (const stance of timeline.runs(planted).filter(flagged(sliding))) {
    const slips = slipsOf(plan, limb, stance);
    // Pinned half-way along its slide, the foot is never far from where it was keyed.
    const middle = vec3.scale(slips[slips.length - 1], 0.5);
    slips.forEach((slip, i) => add(stance.startFrame + i, vec3.subtract(middle, slip)));
  }
  const depth = (slot: number): number => analysis.floor - soleHeight(limb, slot);
  for (const dip of timeline.runs((slot) => depth(slot) > 0).filter(flagged(sunk))) {
    for (const frame of framesOf(dip)) add(frame, [0, depth(timeline.slot(frame)), 0]);
  }
  return pins;
}

/** How far a foot has slid by each frame. One that rolls or pivots has a point that stays still. */
function slipsOf({ timeline, analysis }: Plan, limb: Limb, stance: FrameSpan): Vec3[] {
  const carried = vec3.scale(analysis.floorVelocity, 1 / timeline.fps);
  const slips: Vec3[] = [[0, 0, 0]];
  for (const frame of framesOf(stance).slice(1)) {
    const steps = limb.points.map(({ positions }): Vec3 => {
      const step = vec3.subtract(
        timeline.point(positions, frame),
        timeline.point(positions, frame - 1),
      );
      return [step[0] - carried[0], 0, step[2] - carried[2]];
    });
    const least = steps.reduce((a, b) => (vec3.length(b) < vec3.length(a) ? b : a));
    slips.push(vec3.add(slips[slips.length - 1], least));
  }
  return slips;
}
