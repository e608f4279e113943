import { vec3At } from "../../clip/packed.ts";
import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Loop, FrameSpan } from "../contacts/analysis.ts";

/** The frames of a take's motion. In a loop, frame numbers run on past either end. */
export class Timeline {
  readonly first: number;
  /** The last frame that repeats no earlier one. */
  readonly last: number;
  readonly frameCount: number;
  readonly fps: number;
  readonly loop: Loop | undefined;

  constructor(first: number, frameCount: number, fps: number, loop?: Loop) {
    this.first = first;
    this.last = Math.min(frameCount, loop ? first + loop.period : frameCount) - 1;
    this.frameCount = frameCount;
    this.fps = fps;
    this.loop = loop;
  }

  has(frame: number): boolean {
    return this.loop !== undefined || (frame >= this.first && frame <= this.last);
  }

  /** The frame from `first` to `last` that shows `frame`, or is nearest to it. */
  slot(frame: number): number {
    if (!this.loop) return Math.min(Math.max(frame, this.first), this.last);
    return frame - this.#laps(frame) * (this.last + 1 - this.first);
  }

  /** A place in the world, from a series with three numbers a frame. */
  point(series: Float64Array, frame: number): Vec3 {
    const shift: ReadonlyVec3 = this.loop?.shift ?? vec3.ZERO;
    return vec3.addScaled(vec3At(series, 3 * this.slot(frame)), shift, this.#laps(frame));
  }

  /** The whole frames in a time: at least `least`. */
  frames(seconds: number, least = 1): number {
    return Math.max(least, Math.round(seconds * this.fps));
  }

  /** 1 on each slot that one of `spans` covers. */
  mark(spans: readonly FrameSpan[]): Uint8Array {
    const marks = new Uint8Array(this.frameCount);
    for (const frame of spans.flatMap(framesOf)) marks[this.slot(frame)] = 1;
    return marks;
  }

  /** The stretches of frames whose slots pass a test. One that crosses a loop's seam is whole. */
  runs(holds: (slot: number) => boolean): FrameSpan[] {
    const runs: { startFrame: number; endFrame: number }[] = [];
    for (let frame = this.first; frame <= this.last; frame++) {
      if (!holds(frame)) continue;
      const open = runs.at(-1);
      if (open?.endFrame === frame - 1) open.endFrame = frame;
      else runs.push({ startFrame: frame, endFrame: frame });
    }
    const [head, tail] = [runs[0], runs[runs.length - 1]];
    if (
      this.loop &&
      head !== tail &&
      head.startFrame === this.first &&
      tail.endFrame === this.last
    ) {
      tail.endFrame += head.endFrame + 1 - this.first;
      runs.shift();
    }
    return runs;
  }

  #laps(frame: number): number {
    return Math.floor((frame - this.first) / (this.last + 1 - this.first));
  }
}

export function framesOf({ startFrame, endFrame }: FrameSpan): number[] {
  return Array.from({ length: endFrame - startFrame + 1 }, (_, i) => startFrame + i);
}
