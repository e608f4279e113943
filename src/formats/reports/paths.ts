import { vec3, type Vec3 } from "../../math/index.ts";
import { vectorAt } from "../../motion/body/series.ts";
import type { Analysis, FrameSpan } from "../../motion/contacts/analysis.ts";

/** The frame of the take that shows `frame`, which may lie across a loop's seam. */
export function shownFrame({ kinematics, loop }: Analysis, frame: number): number {
  const last = kinematics.frameCount - 1;
  if (!loop || frame <= last) return Math.min(frame, last);
  return frame - Math.ceil((frame - last) / loop.period) * loop.period;
}

/** A point of a series, carried on across a loop's seam. */
export function pointAt(analysis: Analysis, series: ArrayLike<number>, frame: number): Vec3 {
  const shown = shownFrame(analysis, frame);
  const { loop } = analysis;
  const point = vectorAt(series, shown);
  return loop ? vec3.addScaled(point, loop.shift, (frame - shown) / loop.period) : point;
}

export function framesIn({ startFrame, endFrame }: FrameSpan): number[] {
  return Array.from({ length: endFrame - startFrame + 1 }, (_, step) => startFrame + step);
}

/** Where gravity would carry the centre of mass between the same two ends in the same time. */
export function trueArc(
  analysis: Analysis,
  { startFrame, endFrame }: FrameSpan,
): (frame: number) => Vec3 {
  const { centerOfMass, fps } = analysis.kinematics;
  const [from, to] = [startFrame, endFrame].map((end) => pointAt(analysis, centerOfMass, end));
  return (frame) => {
    const chord = vec3.lerp(from, to, (frame - startFrame) / (endFrame - startFrame || 1));
    const lift = (analysis.gravity * (frame - startFrame) * (endFrame - frame)) / (2 * fps * fps);
    return vec3.addScaled(chord, vec3.Y, lift);
  };
}

/** Three numbers a frame: the true arc of each flight, and NaN on the ground. */
export function trueArcs(analysis: Analysis): Float64Array {
  const { centerOfMass, frameCount } = analysis.kinematics;
  const arcs = new Float64Array(3 * frameCount).fill(NaN);
  for (const flight of analysis.flights) {
    const arc = trueArc(analysis, flight);
    for (const frame of framesIn(flight)) {
      const shown = shownFrame(analysis, frame);
      const off = vec3.subtract(arc(frame), pointAt(analysis, centerOfMass, frame));
      arcs.set(vec3.add(vectorAt(centerOfMass, shown), off), 3 * shown);
    }
  }
  return arcs;
}

/** A span within the take's own frames: two of them if it crosses a loop's seam. */
export function withinTake(analysis: Analysis, { startFrame, endFrame }: FrameSpan): FrameSpan[] {
  const last = analysis.kinematics.frameCount - 1;
  if (endFrame <= last) return [{ startFrame, endFrame }];
  const after = shownFrame(analysis, endFrame);
  if (startFrame > last) return [{ startFrame: shownFrame(analysis, startFrame), endFrame: after }];
  return [
    { startFrame, endFrame: last },
    { startFrame: 0, endFrame: after },
  ];
}
