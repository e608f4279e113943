import { lerp, smoothstep } from "../../math/index.ts";
import type { FrameSpan } from "../contacts/analysis.ts";
import type { Pace } from "./paces.ts";
import type { Plan } from "./plan.ts";

/** A change of timing, both ways. */
export interface Warp {
  /** For each new frame, the source's. */
  readonly sourceFrames: Float64Array;
  /** The same span at its new frames. */
  readonly moved: <Kind extends FrameSpan>(span: Kind) => Kind;
  readonly addedFrames: number;
}

/** The share of a blend over which the speed changes. Less of it leaves more of the keyed timing. */
const PACE_BLEND = 0.6;

/** Eases into and out of each pace. Every retimed stretch is a whole number of frames long. */
export function warpOf({ timeline, settings, barred }: Plan, paces: readonly Pace[]): Warp {
  const { frameCount, first, loop } = timeline;
  // Step i is from frame i to the next.
  const stretches = new Float64Array(frameCount).fill(1);
  const paced = new Uint8Array(frameCount);
  for (const pace of paces) {
    pace.stretches.forEach((stretch, i) => {
      const slot = timeline.slot(pace.startFrame + i);
      [stretches[slot], paced[slot]] = [stretch, 1];
    });
  }
  const give = new Float64Array(frameCount);
  const count = timeline.frames(PACE_BLEND * settings.blend, 2);
  const ease = (from: number, away: number, stretch: number): void => {
    for (let i = 0; i < count && timeline.has(from + i * away); i++) {
      const slot = timeline.slot(from + i * away);
      if (paced[slot] || barred[slot]) return;
      const weight = 1 - smoothstep(i + 1, 0, count + 1);
      stretches[slot] = lerp(stretches[slot], stretch, weight);
      give[slot] += weight * (1 - weight);
    }
  };
  for (const pace of paces) {
    if (pace.blendsIn) ease(pace.startFrame - 1, -1, pace.stretches[0]);
    if (pace.blendsOut) ease(pace.endFrame, 1, pace.stretches[pace.stretches.length - 1]);
  }
  const steps = loop ? timeline.last + 1 : timeline.last;
  const frames = Float64Array.from({ length: frameCount + 1 }, (_, frame) => frame);
  for (let start = first; start < frameCount;) {
    let end = start;
    while (end < steps && (paced[end] || give[end] > 0)) end++;
    if (end === start) frames[start + 1] = frames[start++] + 1;
    else {
      const length = roundOff(stretches.subarray(start, end), give.subarray(start, end));
      for (let i = start; i < end; i++) frames[i + 1] = frames[i] + stretches[i];
      frames[end] = frames[start] + length;
      start = end;
    }
  }
  const addedFrames = frames[frameCount] - frameCount;
  let from = 0;
  const sourceFrames = Float64Array.from({ length: frames[frameCount] }, (_, frame) => {
    while (frames[from + 1] <= frame) from++;
    return from + (frame - frames[from]) / (frames[from + 1] - frames[from]);
  });
  const frameOf = (frame: number): number => {
    const slot = timeline.slot(frame);
    return frames[slot] + (frame - slot) * (loop ? 1 + addedFrames / loop.period : 1);
  };
  const after = (frame: number): number => Math.floor((frameOf(frame) + frameOf(frame + 1)) / 2);
  const moved: Warp["moved"] = (span) => {
    const startFrame = after(span.startFrame - 1) + 1;
    return { ...span, startFrame, endFrame: Math.max(startFrame, after(span.endFrame)) };
  };
  return { sourceFrames, moved, addedFrames };
}

/** Makes the sum whole: in the blends, where `give` is, as far as they can take it. */
function roundOff(stretches: Float64Array, give: Float64Array): number {
  const sum = (values: Float64Array): number => values.reduce((a, b) => a + b, 0);
  const length = Math.max(1, Math.round(sum(stretches)));
  const weights = give.map((weight, i) => weight * stretches[i]);
  const missing = length - sum(stretches);
  const shares = sum(weights) > Math.abs(missing) ? weights : stretches.slice();
  const total = sum(shares);
  shares.forEach((share, i) => (stretches[i] += (missing * share) / total));
  return length;
}
