import { clamp } from "../../math/index.ts";
import { AIR, TOUCH } from "../thresholds.ts";
import type { FlightSpan, FrameSpan } from "./analysis.ts";
import { fitArc, type Arc } from "./arc.ts";
import { frameCountOf, maxOver, minOver, spansWhere } from "./spans.ts";
import type { Trace } from "./trace.ts";

/** The flights between the frames that are `borne` by a limb at rest. */
export function findFlights(
  trace: Trace,
  borne: Uint8Array,
  floor: number,
  gravity: number,
): FrameSpan[] {
  const { last, fps, size, fall } = trace;
  return spansWhere(0, last, (f) => !borne[f]).flatMap((gap) => {
    const clearance = clearanceIn(gap, trace, floor);
    const isFree = (f: number): boolean =>
      clearance(f) > TOUCH.clearance * size || fall[f] > AIR.freeShare * gravity;
    return spansWhere(gap.startFrame, gap.endFrame, isFree, Math.floor((TOUCH.restTime * fps) / 2))
      .map((span) => trim(span, trace, clearance))
      .filter((span) => isFlight(span, trace, clearance, gravity));
  });
}

/** How far the body is from the floor, and from the ground that it leaves and that it reaches. */
function clearanceIn(gap: FrameSpan, trace: Trace, floor: number): (frame: number) => number {
  const { limbs, low, size, last } = trace;
  const { startFrame, endFrame } = gap;
  const clear = low.slice(startFrame, endFrame + 1).map((height) => height - floor);
  for (const [edge, step] of [
    [startFrame - 1, 1],
    [endFrame + 1, -1],
  ]) {
    if (edge < 0 || edge > last) continue;
    for (const limb of limbs.filter((each) => each.touching[edge] && each.kind !== "hand")) {
      for (let f = edge + step; f >= startFrame && f <= endFrame; f += step) {
        const away = Math.abs(limb.low[f] - limb.low[edge]);
        if (away > AIR.tiptoe * size) break;
        clear[f - startFrame] = Math.min(clear[f - startFrame], away);
      }
    }
  }
  return (frame) => clear[frame - startFrame];
}

function arcOver({ startFrame, endFrame }: FrameSpan, { center, fps }: Trace): Arc {
  return fitArc(center[1].subarray(startFrame, endFrame + 1), fps);
}

/** Takes off the ends at which the toes still push, by the flight's own gravity, whatever it is. */
function trim(span: FrameSpan, trace: Trace, clearance: (frame: number) => number): FrameSpan {
  const { fall, size } = trace;
  let { startFrame, endFrame } = span;
  const inset = Math.floor(frameCountOf(span) / 6);
  const inner = { startFrame: startFrame + inset, endFrame: endFrame - inset };
  const { gravity, roughness } = arcOver(inner, trace);
  // A keyed path that is no parabola has no gravity to go by: only an upward push counts.
  const limit = roughness < TOUCH.glide * size ? AIR.freeShare * gravity : -AIR.weakest;
  const pushes = (f: number): boolean => fall[f] < limit && clearance(f) < AIR.tiptoe * size;
  while (startFrame < endFrame && pushes(startFrame)) startFrame++;
  while (startFrame < endFrame && pushes(endFrame)) endFrame--;
  return { startFrame, endFrame };
}

/** Whether frames without support are a fall, and not a glitch, a roll, a swim or a ride. */
function isFlight(
  span: FrameSpan,
  trace: Trace,
  clearance: (frame: number) => number,
  expected: number,
): boolean {
  const { center, low, limbs, fps, size, last } = trace;
  const { startFrame, endFrame } = span;
  const seconds = frameCountOf(span) / fps;
  if (frameCountOf(span) < 2 || seconds < AIR.shortest || seconds > AIR.longest) return false;
  const [before, after] = [Math.max(startFrame - 1, 0), Math.min(endFrame + 1, last)];
  const fitted = frameCountOf(span) > 2 ? span : { startFrame: before, endFrame: after };
  const { gravity } = arcOver(fitted, trace);
  const clear = maxOver(span, clearance) / size;
  if (gravity > AIR.freeShare * expected) return clear > TOUCH.glide;

  // It falls too slowly to prove itself, so it must plainly leave the ground.
  const isHeld = (f: number): boolean =>
    limbs.some(({ kind, touching }) => kind !== "foot" && touching[f]) &&
    !limbs.some(({ kind, touching }) => kind === "foot" && touching[f]);
  if (seconds < AIR.judged / 2 || (isHeld(before) && isHeld(after))) return false;
  if ((isHeld(before) || isHeld(after)) && seconds < 1.5 * AIR.judged) return false;
  const sweep = (series: Float64Array): number =>
    (maxOver(span, (f) => series[f]) - minOver(span, (f) => series[f])) / size;
  // A body that swings rises and falls, but the hand that it hangs from does not.
  const hangs = limbs.some(
    ({ kind, low: hand }) =>
      kind === "hand" &&
      sweep(hand) < sweep(center[1]) / 2 &&
      minOver(span, (f) => hand[f] - center[1][f]) > (TOUCH.overhead * size) / 2,
  );
  if (hangs) return false;
  const isLeap = clear > AIR.leap && sweep(center[1]) > AIR.leap && sweep(low) > AIR.leap;
  if (!isLeap) {
    // A keyed stance may drift off the floor, but its foot hardly moves over the ground.
    const stands = limbs.some(
      ({ kind, speed }) =>
        kind === "foot" && maxOver(span, (f) => speed[f]) < 2 * TOUCH.restSpeed * Math.sqrt(size),
    );
    const hops = clear > 2 * TOUCH.clearance && sweep(low) > TOUCH.clearance;
    return hops && !stands && gravity > Math.min(2 * AIR.weakest, expected / 2);
  }
  if (gravity > Math.min(AIR.weakest, expected / 2)) return true;
  const landsOrLeaves = startFrame > 0 || endFrame < last;
  return landsOrLeaves && !isHeld(before) && !isHeld(after) && gravity > -AIR.weakest;
}

/** A flight's measures, with its frames still the trace's. */
export function measureFlight(span: FrameSpan, trace: Trace, expected: number): FlightSpan {
  const { center, low, fps, size, last } = trace;
  const { startFrame, endFrame } = span;
  const duration = frameCountOf(span) / fps;
  const arc = arcOver(span, trace);
  const around = {
    startFrame: Math.max(startFrame - 1, 0),
    endFrame: Math.min(endFrame + 1, last),
  };
  const { gravity } = frameCountOf(span) > 2 ? arc : arcOver(around, trace);
  const lift = maxOver(span, (f) => low[f]) - minOver(around, (f) => low[f]);
  // Either a true fall or a wide gap under the feet shows a flight. A cut one shows less of itself.
  const evidence = Math.max(gravity / expected, lift / (AIR.leap * size));
  const [cutAtStart, cutAtEnd] = [startFrame === 0, endFrame === last];
  return {
    startFrame,
    endFrame,
    gravity,
    duration,
    rise: maxOver(span, (f) => center[1][f]) - center[1][startFrame],
    roughness: arc.roughness,
    error: arc.errorAt(expected),
    cutAtStart,
    cutAtEnd,
    judged: duration >= AIR.judged && frameCountOf(span) >= 4,
    confidence: (0.5 + 0.5 * clamp(evidence, 0, 1)) * (cutAtStart || cutAtEnd ? 0.8 : 1),
  };
}
