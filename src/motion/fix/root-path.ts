import { clamp, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { Correction } from "./correction.ts";
import type { Leap, Plan } from "./plan.ts";
import type { Bounds } from "./smoothest.ts";
import { framesOf } from "./timeline.ts";

/** How far the root may go down and up on a frame, when it is also moved sideways by `offset`. */
export type Headroom = (slot: number, offset: ReadonlyVec3) => Bounds;

/** Seconds of flight over which the legs finish a push, or reach for a landing. */
export const RELEASE = 0.06;
/** Seconds of push and landing in which the legs are nearly straight, and the knees move fast. */
export const STRETCH = 0.1;
/** The most by which take-off and landing are lowered, as a share of the body's height. */
const MAX_DIP = 0.05;
/** Each round of `keepPushing` removes about half of the pull that is left. */
const PUSH_ROUNDS = 4;

/** Take-off or landing: its frame, and the direction in time in which the ground lies. */
interface Footing {
  readonly frame: number;
  readonly ground: 1 | -1;
}

/**
 * The offsets of the root that put each faulty flight on its parabola, and blend into it.
 * `centers` is the centre of mass before the root is moved. On `strained` frames the root may have
 * to give way to a pinned foot.
 */
export function rootCorrection(
  plan: Plan,
  centers: Float64Array,
  headroom: Headroom,
  strained: Iterable<number>,
): Correction {
  const { timeline, settings, barred } = plan;
  const correction = new Correction(timeline);
  const count = timeline.frames(settings.blend, 2);
  const place = (leap: Leap, dips: readonly number[]): void => {
    const offsetAt = arcOffsets(plan, leap, centers, dips);
    for (const frame of framesOf(leap)) correction.set(frame, offsetAt(frame));
    for (const { frame } of footingsOf(leap)) {
      // The blend leaves the ground with the arc's velocity, whatever corner the keys had there.
      correction.kink(frame, cornerAt(offsetAt, frame));
    }
  };
  allowForKnees(plan, centers, correction);
  for (const leap of plan.leaps) place(leap, [0, 0]);
  correction.openAround(plan.leaps, count, barred);
  correction.blend(0);
  correction.blend(2);
  const boundsAt = (slot: number): Bounds => headroom(slot, correction.at(slot));
  for (const leap of plan.leaps) {
    const offsetAt = arcOffsets(plan, leap, centers, [0, 0]);
    place(
      leap,
      footingsOf(leap).map((footing) => dipAt(plan, footing, offsetAt, boundsAt)),
    );
  }
  for (const slot of strained) {
    if (boundsAt(slot)[1] >= 0) continue;
    for (const direction of [-1, 1]) correction.open(slot, direction, count, barred);
  }
  correction.blend(1, boundsAt);
  for (let round = 0; round < PUSH_ROUNDS && keepPushing(plan, correction); round++) {
    correction.blend(1, boundsAt);
  }
  return correction;
}

/** Has the root cancel the jolts that bending the legs gives the centre of mass beside a flight. */
function allowForKnees(
  { analysis, timeline, leaps }: Plan,
  centers: Float64Array,
  correction: Correction,
): void {
  const shift = (frame: number): Vec3 =>
    vec3.subtract(
      timeline.point(analysis.kinematics.centerOfMass, frame),
      timeline.point(centers, frame),
    );
  for (const { frame: footing, ground } of leaps.flatMap(footingsOf)) {
    for (let i = 1; i < timeline.frames(STRETCH) && timeline.has(footing + (i + 1) * ground); i++) {
      correction.kink(footing + i * ground, cornerAt(shift, footing + i * ground));
    }
  }
}

function cornerAt(path: (frame: number) => Vec3, frame: number): Vec3 {
  return vec3.addScaled(vec3.add(path(frame - 1), path(frame + 1)), path(frame), -2);
}

/**
 * The ground can only push. Where the blend of a heavy flight would have it pull, this asks for the
 * slowing to be done earlier in the push. Returns whether it did.
 */
function keepPushing(
  { analysis, timeline, settings, leaps }: Plan,
  correction: Correction,
): boolean {
  const { gravity, kinematics } = analysis;
  const count = timeline.frames(settings.blend, 2) / 4;
  const height = (frame: number): number => correction.at(frame)[1];
  let pulled = false;
  for (const leap of leaps.filter(({ flight }) => flight.gravity > gravity)) {
    for (const { frame: footing, ground } of footingsOf(leap)) {
      for (let i = 1; i <= count && timeline.has(footing + (i + 1) * ground); i++) {
        const frame = footing + i * ground;
        const added = height(frame - 1) - 2 * height(frame) + height(frame + 1);
        const keyed = kinematics.acceleration[3 * timeline.slot(frame) + 1];
        const lack = -(settings.strength * (keyed + gravity / 2)) / timeline.fps ** 2 - added;
        if (lack <= 0) continue;
        correction.kink(frame, vec3.addScaled(correction.kinkAt(frame), vec3.Y, lack));
        pulled = true;
      }
    }
  }
  return pulled;
}

function footingsOf({ startFrame, endFrame }: Leap): Footing[] {
  return [
    { frame: startFrame, ground: -1 },
    { frame: endFrame, ground: 1 },
  ];
}

/** From the centre of mass to the parabola that joins its take-off and landing, lowered by `dips`. */
function arcOffsets(
  { analysis, timeline, settings }: Plan,
  leap: Leap,
  centers: Float64Array,
  dips: readonly number[],
): (frame: number) => Vec3 {
  const { startFrame, endFrame } = leap;
  const [from, to] = [startFrame, endFrame].map((frame) => timeline.point(centers, frame));
  const duration = (endFrame - startFrame) / timeline.fps;
  const keyed = analysis.kinematics.centerOfMass;
  const strength = leap.offArc ? settings.strength : 0;
  return (frame) => {
    const share = (frame - startFrame) / (endFrame - startFrame);
    const arc = vec3.lerp(from, to, share);
    arc[1] += (analysis.gravity / 2) * duration * duration * share * (1 - share);
    const [was, is] = [timeline.point(keyed, frame), timeline.point(centers, frame)];
    const ends = [startFrame, endFrame].map((end) =>
      vec3.subtract(timeline.point(centers, end), timeline.point(keyed, end)),
    );
    const unfixed = vec3.add(was, vec3.lerp(ends[0], ends[1], share));
    const offset = vec3.subtract(vec3.lerp(unfixed, arc, strength), is);
    offset[1] -= dips[0] + (dips[1] - dips[0]) * share;
    return offset;
  };
}

/**
 * How much lower the body leaves or meets the ground. After a faster push, the legs need some bend
 * left to let the feet gather speed smoothly. A slower push starts higher, and must stay in reach.
 */
function dipAt(
  { analysis, timeline, settings, barred }: Plan,
  { frame, ground }: Footing,
  offsetAt: (frame: number) => Vec3,
  boundsAt: (slot: number) => Bounds,
): number {
  if (barred[timeline.slot(frame)] || !timeline.has(frame + ground)) return 0;
  const slope = Math.max(offsetAt(frame + ground)[1], -offsetAt(frame - ground)[1]);
  const lift = offsetAt(frame - ground)[1];
  let dip = (lift * (timeline.frames(RELEASE) + 1)) / 2;
  const count = timeline.frames(settings.blend, 2);
  for (let i = 0; i <= count / 2; i++) {
    const rise = slope * i * (1 - i / count);
    dip = Math.max(dip, rise - boundsAt(timeline.slot(frame + i * ground))[1]);
  }
  const deepest = -boundsAt(timeline.slot(frame))[0] / 2;
  return clamp(dip, 0, Math.max(0, Math.min(deepest, MAX_DIP * analysis.kinematics.height)));
}
