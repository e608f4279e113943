// Puts edited frames into a curve. All other frames keep their keys, and the curve between them.

import { lastAtOrBefore } from "../../math/search.ts";
import { type Curve, dot4, interpolate, isConstant, sampleCurve, strideOf } from "./curve.ts";
import { framesOfKeys, type Timing } from "./timing.ts";

export interface CurveEdit {
  /** Of the source. */
  readonly timing: Timing;
  readonly sourceFrames: Float64Array;
  readonly changed?: Uint8Array;
  /** For every frame. Default: the curve's own at `sourceFrames`. */
  readonly values?: Float64Array;
}

/** The float32 just below a time, so that a step has been taken when its frame is shown. */
function roundedDown(time: number): number {
  const nearest = Math.fround(time);
  return nearest > time ? Math.fround(nearest - Math.abs(nearest) * 2 ** -24 * 1.01) : nearest;
}

class Splice {
  readonly times: number[] = [];
  readonly values: number[] = [];
  readonly #curve: Curve;
  readonly #timing: Timing;
  readonly #keyFrames: Float64Array;
  readonly #isCubic: boolean;
  #sign = 1;
  /** Whether the last key came from the stretch that is being added. */
  #isInStretch = false;

  constructor(curve: Curve, timing: Timing, keyFrames: Float64Array) {
    this.#curve = curve;
    this.#timing = timing;
    this.#keyFrames = keyFrames;
    this.#isCubic = curve.interpolation === "CUBICSPLINE";
  }

  /** A key with the value that `values` has for a frame. */
  addFrame(frame: number, values: Float64Array): void {
    const { width, isRotation } = this.#curve;
    const value = values.subarray(width * frame, width * (frame + 1));
    const [before, after] = [
      Math.max(frame - 1, 0),
      Math.min(frame + 1, values.length / width - 1),
    ];
    const near = (other: number, k: number): number =>
      values[width * other + k] * (isRotation && dot4(value, 0, values, 4 * other) < 0 ? -1 : 1);
    this.#isInStretch = false;
    const perSecond = this.#timing.fps / (after - before || 1);
    this.#addNew(frame, value, () =>
      value.map((_, k) => (near(after, k) - near(before, k)) * perSecond),
    );
  }

  /** The curve as it is from one source frame to another, `shift` frames later. */
  addStretch(from: number, to: number, shift: number): void {
    const frames = this.#keyFrames;
    this.#isInStretch = false;
    let key = lastAtOrBefore(frames, from);
    if (frames[key] < from) key++;
    // A cubic rotation is normalised after blending, so one cut would bend what is left of its span.
    const needsEveryFrame = (frame: number): boolean =>
      this.#isCubic && this.#curve.isRotation && frame > frames[0] && frame < frames.at(-1)!;
    const cutFrom = (first: number, isLeft: (frame: number) => boolean): void => {
      for (let frame = first; isLeft(frame) && needsEveryFrame(frame); frame++)
        this.#addCut(frame, shift);
    };

    if (from > -Infinity && frames[key] !== from) {
      this.#addCut(from, shift);
      if (needsEveryFrame(from)) cutFrom(from + 1, (frame) => frame < Math.min(frames[key], to));
    }
    const firstKey = key;
    for (; frames[key] <= to; key++) this.#addOld(key, shift);
    if (to === Infinity || to === from || frames[key - 1] === to) return;
    if (key > firstKey) cutFrom(Math.floor(frames[key - 1]) + 1, (frame) => frame < to);
    this.#addCut(to, shift);
  }

  #timeOf(frame: number): number {
    const time = this.#timing.start + frame / this.#timing.fps;
    return this.#curve.interpolation === "STEP" ? roundedDown(time) : time;
  }

  #addOld(key: number, shift: number): void {
    const { times, values, width } = this.#curve;
    const stride = strideOf(this.#curve);
    const numbers = values.slice(stride * key, stride * (key + 1));
    // The slopes at a curve's ends meant nothing, and would now bend the hold beyond them.
    if (this.#isCubic && key === 0 && this.times.length > 0) numbers.fill(0, 0, width);
    if (
      this.#isCubic &&
      key === times.length - 1 &&
      this.#keyFrames[key] < this.#timing.frameCount - 1
    ) {
      numbers.fill(0, 2 * width);
    }
    this.#push(shift === 0 ? times[key] : this.#timeOf(this.#keyFrames[key] + shift), numbers);
  }

  /** A key on the curve itself. */
  #addCut(frame: number, shift: number): void {
    const [curve, frames] = [this.#curve, this.#keyFrames];
    const key = lastAtOrBefore(frames, frame);
    const isHeld = frame < frames[0] || key === frames.length - 1;
    const blend = isHeld ? 0 : (frame - frames[key]) / (frames[key + 1] - frames[key]);
    const at = (offset: number): Float64Array => {
      const value = new Float64Array(curve.width);
      interpolate(curve, key, blend + offset, value, 0);
      const size = curve.isRotation ? Math.hypot(...value) || 1 : 1;
      return value.map((part) => part / size);
    };
    this.#addNew(frame + shift, at(0), () => {
      if (isHeld) return new Float64Array(curve.width);
      const step = 1e-5;
      const [before, seconds] = [at(-step), 2 * step * (curve.times[key + 1] - curve.times[key])];
      return at(step).map((after, k) => (after - before[k]) / seconds);
    });
  }

  #addNew(frame: number, value: Float64Array, findSlope: () => Float64Array): void {
    const slope = this.#isCubic ? findSlope() : [];
    this.#push(this.#timeOf(frame), [...slope, ...value, ...slope]);
  }

  /** A spline takes no short way round, so each stretch of one gets the sign of the key before. */
  #push(time: number, numbers: Float64Array | number[]): void {
    if (!this.#isInStretch && this.#isCubic && this.#curve.isRotation && this.times.length > 0) {
      const previous = this.values.slice(-8, -4);
      this.#sign = previous.reduce((sum, part, k) => sum + part * numbers[4 + k], 0) < 0 ? -1 : 1;
    }
    this.#isInStretch = true;
    this.times.push(time);
    for (const number of numbers) this.values.push(this.#sign * number);
  }
}

export function spliceCurve(curve: Curve, edit: CurveEdit): Curve {
  const { timing, sourceFrames, changed } = edit;
  const keyFrames = framesOfKeys(curve.times, timing);
  const values = edit.values ?? sampleCurve(curve, keyFrames, sourceFrames);
  const [last, sourceLast] = [sourceFrames.length - 1, timing.frameCount - 1];
  const splice = new Splice(curve, timing, keyFrames);
  const isKept = (frame: number): boolean =>
    !changed?.[frame] && Number.isInteger(sourceFrames[frame]);

  if (!changed && isConstant(curve)) {
    for (const frame of new Set([0, last])) splice.addFrame(frame, values);
  } else {
    for (let frame = 0; frame <= last; frame++) {
      if (!isKept(frame)) {
        splice.addFrame(frame, values);
        continue;
      }
      const [from, shift] = [sourceFrames[frame], frame - sourceFrames[frame]];
      const isFirst = frame === 0 && from === 0;
      while (frame < last && isKept(frame + 1) && sourceFrames[frame + 1] === frame + 1 - shift)
        frame++;
      const isLast = frame === last && sourceFrames[frame] === sourceLast;
      splice.addStretch(isFirst ? -Infinity : from, isLast ? Infinity : frame - shift, shift);
    }
  }
  return {
    ...curve,
    times: Float64Array.from(splice.times),
    values: Float64Array.from(splice.values),
  };
}
