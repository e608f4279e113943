import type { Pose, Track } from "../../clip/clip.ts";
import type { Take } from "../../clip/take.ts";
import { WIDTHS } from "./edit.ts";
import type { Timeline } from "./timeline.ts";

/** A take at other frames: whole ones exactly, and those between on a Catmull-Rom curve. */
export function resample(take: Take, sourceFrames: Float64Array, timeline: Timeline): Take {
  const { clip } = take;
  const times = sourceFrames.map((_, frame) => frame / clip.fps);
  const nodes = clip.nodes.map((node) => {
    const tracks: Partial<Record<"position" | "rotation" | "scale", Track>> = {};
    for (const part of ["position", "rotation", "scale"] as const) {
      const values = node.tracks[part]?.values;
      if (values) tracks[part] = { times, values: sampled(values, part, sourceFrames, timeline) };
    }
    return { ...node, tracks };
  });
  const duration = clip.duration + (times.length - take.frameCount) / clip.fps;
  return { ...take, frameCount: times.length, clip: { ...clip, nodes, duration } };
}

function sampled(
  keys: Float64Array,
  part: keyof Pose,
  sourceFrames: Float64Array,
  timeline: Timeline,
): Float64Array {
  const width = WIDTHS[part];
  const stored = (frame: number): Float64Array => keys.subarray(width * frame, width * (frame + 1));
  const travels = timeline.loop?.shift.some((length) => length !== 0);
  const keyAt = (frame: number): Float64Array => {
    const end = Math.min(Math.max(frame, timeline.first), timeline.frameCount - 1);
    if (end === frame) return stored(frame);
    if (timeline.loop && (part === "rotation" || !travels)) return stored(timeline.slot(frame));
    if (part === "rotation") return stored(end);
    const inner = stored(end - Math.sign(frame - end));
    return stored(end).map((value, i) => value + (value - inner[i]) * Math.abs(frame - end));
  };
  const values = new Float64Array(width * sourceFrames.length);
  sourceFrames.forEach((source, frame) => {
    const whole = Math.floor(source);
    const [t, base] = [source - whole, stored(whole)];
    const value = values.subarray(width * frame, width * (frame + 1));
    value.set(base);
    if (t === 0) return;
    const weights = [-t * (1 - t) ** 2, 0, t * (1 + t * (4 - 3 * t)), t * t * (t - 1)];
    for (const neighbor of [0, 2, 3]) {
      const key = keyAt(whole + neighbor - 1);
      const flipped = part === "rotation" && key.reduce((sum, k, i) => sum + k * base[i], 0) < 0;
      for (let i = 0; i < width; i++) {
        value[i] += (weights[neighbor] / 2) * ((flipped ? -key[i] : key[i]) - base[i]);
      }
    }
    if (part !== "rotation" || value.every((number, i) => number === base[i])) return;
    const size = Math.hypot(...value);
    for (let i = 0; i < width; i++) value[i] /= size;
  });
  return values;
}
