import { AIR, HOLD, TOUCH } from "../thresholds.ts";
import type { FrameSpan } from "./analysis.ts";
import { fitArc } from "./arc.ts";
import { frameCountOf, mark, maxOver, meanOver, median, minOver, spansWhere } from "./spans.ts";
import type { Limb, Trace } from "./trace.ts";

/** Frames for which a limb stays where it is. It may be on something, or only held still. */
interface Rest extends FrameSpan {
  readonly limb: Limb;
  readonly height: number;
  readonly seconds: number;
}

/**
 * Marks the rests that bear on something. Those at floor level do. One above it does if it is
 * the best account of what keeps the body up: a step, a bar.
 */
export function markRests(trace: Trace, floor: number, gravity: number): void {
  const { size, last } = trace;
  const borne = Uint8Array.from(trace.low, (low) => Number(low < floor + TOUCH.clearance * size));
  const accept = (rest: Rest): void => {
    mark(rest.limb.touching, rest);
    mark(borne, rest);
  };
  const raised: Rest[] = [];
  for (const rest of trace.limbs.flatMap((limb) => restsOf(limb, trace))) {
    const height = (rest.height - floor) / size;
    if (height > TOUCH.unevenness) raised.push(rest);
    else if (height < TOUCH.clearance || !isSummit(rest, trace)) accept(rest);
    else if (staysPut(rest, trace, TOUCH.vault / 2)) accept(rest);
  }

  // A limb that bears the body rests for longer than those that dangle from it.
  const merit = (rest: Rest): number => {
    const grips = rest.limb.kind === "hand" && overCenter(rest, trace) > TOUCH.overhead;
    return rest.seconds * MERIT[grips ? "grip" : rest.limb.kind];
  };
  const spare: Rest[] = [];
  const levels = { foot: nowhere(last), hand: nowhere(last), body: nowhere(last) };
  for (const rest of raised.sort((a, b) => merit(b) - merit(a))) {
    if (isNeeded(rest, borne, trace, gravity)) {
      accept(rest.limb.kind === "hand" ? untilReleased(rest, trace) : rest);
      levels[rest.limb.kind].fill(rest.height, rest.startFrame, rest.endFrame + 1);
    } else spare.push(rest);
  }
  for (const rest of spare) {
    const level = levels[rest.limb.kind];
    const isBeside = (f: number): number =>
      Number(Math.abs(level[f] - rest.height) < TOUCH.unevenness * size);
    const isPaired = rest.limb.kind !== "body" && meanOver(rest, isBeside) > 0.5;
    if (!isPaired && !steadies(rest, trace) && !isSeat(rest, trace)) continue;
    for (let f = rest.startFrame; f <= rest.endFrame; f++) rest.limb.touching[f] |= borne[f];
  }
}

const MERIT = { grip: 1.3, foot: 1.2, hand: 1, body: 0.5 };

/** How far a rest is above the centre of mass, for a body of the usual size. */
function overCenter(rest: Rest, { center, size }: Trace): number {
  return (rest.height - meanOver(rest, (f) => center[1][f])) / size;
}

function nowhere(last: number): Float64Array {
  return new Float64Array(last + 1).fill(NaN);
}

function restsOf(limb: Limb, trace: Trace): Rest[] {
  const { last, fps, size, center, fall } = trace;
  const isStill = (f: number): boolean => {
    const grips = limb.kind === "hand" && limb.low[f] > center[1][f];
    const [speed, climb] = [limb.speed[f], Math.abs(limb.velocity[1][f])];
    // A foot that slips is still planted if the body is pushed up as it passes over.
    const pushes = limb.kind === "foot" && f > 0 && fall[f] < 0;
    if (pushes && speed < TOUCH.slip * bodySpeed(trace, f)) return true;
    if (!grips) return speed < TOUCH.restSpeed * Math.sqrt(size);
    return Math.max(speed, 2 * climb) < TOUCH.gripSpeed * Math.sqrt(size);
  };
  return spansWhere(0, last, isStill, Math.floor(TOUCH.restTime * fps))
    .map((span) => ({
      ...span,
      limb,
      height: meanOver(span, (f) => limb.low[f]),
      seconds: frameCountOf(span) / fps,
    }))
    .filter(({ seconds }) => seconds >= TOUCH.restTime);
}

function bodySpeed({ center: [x, y, z], fps }: Trace, f: number): number {
  return Math.hypot(x[f] - x[f - 1], y[f] - y[f - 1], z[f] - z[f - 1]) * fps;
}

/** Fingers let go slowly: a grip lasts until the hand has half the speed of the body. */
function untilReleased(rest: Rest, trace: Trace): Rest {
  const { fps, last } = trace;
  const limit = Math.min(last, rest.endFrame + (AIR.judged / 2) * fps);
  let { endFrame } = rest;
  while (endFrame < limit && rest.limb.speed[endFrame + 1] < bodySpeed(trace, endFrame + 1) / 2)
    endFrame++;
  return { ...rest, endFrame };
}

/** Whether a path comes up to a rest and goes down from it, as at the top of a jump. */
function isSummit(rest: Rest, { last, fps, size }: Trace, heights = rest.limb.low): boolean {
  if (rest.seconds > TOUCH.hoverTime) return false;
  const { startFrame, endFrame } = rest;
  const low = (f: number): number => heights[f];
  const reach = Math.ceil(AIR.judged * fps);
  const sides = [
    { startFrame: Math.max(startFrame - reach, 0), endFrame: startFrame - 1 },
    { startFrame: endFrame + 1, endFrame: Math.min(endFrame + reach, last) },
  ].filter((side) => frameCountOf(side) > 0);
  const top = maxOver(rest, low);
  const isBelow = (side: FrameSpan): boolean =>
    maxOver(side, low) <= top + (TOUCH.glide * size) / 2 &&
    minOver(side, low) < top - TOUCH.glide * size;
  return sides.length > 0 && sides.every(isBelow);
}

/** Whether a rest above the floor accounts for frames on which nothing else bears the body. */
function isNeeded(rest: Rest, borne: Uint8Array, trace: Trace, gravity: number): boolean {
  const { center, fall, fps, size } = trace;
  const { limb, seconds } = rest;
  const share = meanOver(rest, (f) => 1 - borne[f]);
  if (share === 0) return false;
  const sinking = meanOver(rest, (f) => (borne[f] ? 0 : fall[f])) / share;
  const above = overCenter(rest, trace);
  // A body that lands on something sinks and rises again. One that hovers does neither.
  const sweep = maxOver(rest, (f) => center[1][f]) - minOver(rest, (f) => center[1][f]);
  const hovers =
    isSummit(rest, trace) ||
    (share === 1 && sweep < TOUCH.unevenness * size && isSummit(rest, trace, center[1]));
  if (limb.kind === "foot") {
    if (above > 0) return seconds > TOUCH.hoverTime;
    const isFalling = seconds < TOUCH.hangTime && share === 1 && sinking > gravity / 2;
    return !isFalling && !hovers;
  }
  // What is left of a rest that began or ends on the ground is the edge of a jump.
  if (share * frameCountOf(rest) < (AIR.judged / 2) * fps) return false;
  const unborne = spansWhere(rest.startFrame, rest.endFrame, (f) => !borne[f]);
  // A knee or a hip may also pause by chance just before a hand takes hold.
  const isBrief = (span: FrameSpan): boolean =>
    limb.kind === "body" && frameCountOf(span) < AIR.judged * fps;
  if (unborne.every((span) => isBrief(span) || fallsWithBody(span, limb, trace))) return false;
  if (seconds > TOUCH.hoverTime) return true;
  // In a floaty jump a hand may stay put by chance, so a falling body must swing or vault on it.
  if (sinking > AIR.weakest) {
    const reach = maxOver(rest, (f) => limb.low[f]) - minOver(rest, (f) => limb.low[f]);
    const swings = limb.kind === "hand" && seconds >= TOUCH.hangTime && reach < sweep / 2;
    const isApart = Math.abs(above) > TOUCH.overhead / 2;
    return isApart && ((above > 0 && swings) || isLeantOn(rest, trace, TOUCH.vault));
  }
  if (limb.kind === "hand" && above > TOUCH.overhead && seconds >= TOUCH.hangTime) return true;
  return limb.kind === "hand" ? isLeantOn(rest, trace) : !hovers;
}

/** Whether a limb goes through the same arc as the body, which one that holds on does not. */
function fallsWithBody(
  { startFrame, endFrame }: FrameSpan,
  limb: Limb,
  { center, fps }: Trace,
): boolean {
  const [body, own] = [center[1], limb.low].map(
    (heights) => fitArc(heights.subarray(startFrame, endFrame + 1), fps).gravity,
  );
  return body > AIR.weakest && own > body / 2;
}

/** Whether a limb stays put while the body moves by `distance`. */
function staysPut(rest: Rest, { center, size }: Trace, distance: number): boolean {
  const extent = (axes: readonly Float64Array[]): number =>
    Math.hypot(
      ...axes.map((axis) => maxOver(rest, (f) => axis[f]) - minOver(rest, (f) => axis[f])),
    );
  const moved = extent(center);
  return moved > distance * size && moved > 3 * Math.min(...rest.limb.paths.map(extent));
}

function isLeantOn(rest: Rest, trace: Trace, distance: number = TOUCH.leverage): boolean {
  return rest.limb.kind === "hand" && rest.seconds >= AIR.judged && staysPut(rest, trace, distance);
}

/** Whether a hand that the body could do without holds something. One that swings back also stops. */
function steadies(rest: Rest, trace: Trace): boolean {
  const speed = median(rest.limb.speed.subarray(rest.startFrame, rest.endFrame + 1));
  const isStill = rest.seconds >= TOUCH.hangTime && speed < HOLD.speed * Math.sqrt(trace.size);
  return isStill && isLeantOn(rest, trace);
}

/** Whether the seat rests at about the height of the knees, and well away from the feet. */
function isSeat(rest: Rest, { limbs, size }: Trace): boolean {
  if (rest.limb.points[0].kind !== "seat" || rest.seconds < TOUCH.hangTime) return false;
  const f = (rest.startFrame + rest.endFrame) >> 1;
  const [x, , z] = rest.limb.paths[0];
  const isClear = ({ points, paths, low }: Limb): boolean => {
    if (points[0].kind === "knee") return rest.limb.low[f] < low[f] + TOUCH.chair * size;
    const isAway = ([px, , pz]: Limb["paths"][0]): boolean =>
      Math.hypot(px[f] - x[f], pz[f] - z[f]) > TOUCH.chair * size;
    return points[0].kind !== "heel" || paths.every(isAway);
  };
  return limbs.every(isClear);
}
