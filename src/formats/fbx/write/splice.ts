import { type Curve, LINEAR, SAME_TIME } from "../read/curve.ts";
import type { Timing } from "../read/timing.ts";
import { Keys } from "./keys.ts";

/** What one channel is to become. */
export interface Rewrite {
  readonly timing: Timing;
  readonly sourceFrames: Float64Array;
  /** 1 for each frame whose value is not that of its source frame. */
  readonly changed?: Uint8Array | undefined;
  /** On every frame. */
  readonly values: Float64Array;
}

/** Source frames that are shown as they were, `shift` frames later. */
interface Stretch {
  readonly first: number;
  last: number;
  readonly shift: number;
}

/**
 * A curve that has the new values on every frame. Each unchanged stretch keeps its keys and
 * tangents. From the last of those to the next stretch's first, every frame is a key.
 */
export function splice(old: Curve | undefined, rewrite: Rewrite): Curve {
  const { start, ticksPerFrame, fps } = rewrite.timing;
  const slack = SAME_TIME * fps;
  const keys = new Keys();
  let frame = 0;
  const keyFramesBefore = (end: number): void => {
    for (; frame < Math.min(end - slack, rewrite.values.length); frame++) {
      keys.add(start + frame * ticksPerFrame, rewrite.values[frame]);
    }
  };
  if (old) {
    const places = old.times.map((time) => (time - start) / ticksPerFrame);
    let key = 0;
    for (const { first, last, shift } of stretchesOf(rewrite, 2 * slack)) {
      while (places[key] < first - slack) key++;
      if (!(places[key] <= last + slack)) continue;
      if (first > -Infinity) keyFramesBefore(places[key] + shift);
      for (; places[key] <= last + slack; key++) {
        const isLast = last < Infinity && !(places[key + 1] <= last + slack);
        const stroke = isLast ? LINEAR : old.strokes[key];
        keys.add(old.times[key] + shift * ticksPerFrame, old.values[key], stroke);
      }
      const after = Math.floor(places[key - 1] + shift + slack) + 1;
      frame = last === Infinity ? Infinity : Math.max(frame, after);
    }
  }
  keyFramesBefore(Infinity);
  return keys.finish();
}

/** Keys outside the take's span are kept too, and move with the end that they lie beyond. */
function stretchesOf({ timing, sourceFrames, changed }: Rewrite, gap: number): Stretch[] {
  const end = timing.frameCount - 1;
  const stretches: Stretch[] = [{ first: -Infinity, last: -gap, shift: 0 }];
  const extend = (first: number, last: number, shift: number): void => {
    const latest = stretches[stretches.length - 1];
    const follows = latest.last === first - 1 || Math.abs(first - latest.last) < 2 * gap;
    if (latest.shift === shift && follows) latest.last = last;
    else if (first > latest.last) stretches.push({ first, last, shift });
  };
  sourceFrames.forEach((source, frame) => {
    if (!changed?.[frame] && Number.isInteger(source)) extend(source, source, frame - source);
  });
  extend(end + gap, Infinity, sourceFrames.length - 1 - end);
  return stretches;
}
