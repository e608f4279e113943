import * as z from "zod/mini";
import { lerp } from "../math/index.ts";
import { frameRate } from "../rules/moments.ts";
import { InputError, numberIn, parse, time as seconds } from "../schema/index.ts";
import { showCount } from "../schema/wording.ts";
import { findCorners, SCAN_STEPS, type Signal } from "./find-corners.ts";
import { type BezierKey, hermite, type Key, withHandles } from "./keys.ts";

/** What `fitKeys()` takes. */
export interface FitKeysOptions {
  /** The keys cover the seconds from 0 to this. */
  duration: number;
  /** How far the keys' curve may stray at any time, in the value's own unit. Default 0.001. */
  tolerance?: number;
  /** The times at which the slope or the curvature jumps. Default: corners are searched for. */
  corners?: readonly number[];
  /** Keys between corners go on whole frames at this rate, where they can. */
  fps?: number;
}

export const keyTolerance = numberIn({ min: 1e-9, max: 1e6 });

const optionsSchema = z.strictObject({
  duration: seconds,
  tolerance: z.optional(keyTolerance),
  corners: z.optional(z.array(seconds)),
  fps: z.optional(frameRate),
});

export const MAX_KEYS = 20_000;

/** With this many checks to a smooth piece, the worst error is within 1% of the worst seen. */
const CHECKS = 32;
const MARGIN = 0.98;
const PEAK_HALVINGS = 8;

/** As shares of the duration. Corners that are closer than the shortest span count as one. */
const SHORTEST_SPAN = 1e-9;
const SLOPE_STEP = 1e-6;

/** Slopes that differ by less than this share differ only through how they were measured. */
const SAME_SLOPE = 1e-4;

/**
 * The few keys with tangents that follow a continuous curve within a tolerance, at every time and
 * not just on frames. Tangents are broken at corners.
 *
 * @example
 * fitKeys((time) => 2 - 4.905 * time * time, { duration: 0.6 }).length; // 2
 */
export function fitKeys(at: (time: number) => number, options: FitKeysOptions): BezierKey[] {
  if (typeof at !== "function") throw new InputError([], "a curve is a function of time.");
  const { duration, tolerance = 0.001, corners, fps } = parse(optionsSchema, options);
  const signal = (time: number): number => {
    const value = at(Math.min(Math.max(time, 0), duration));
    if (Number.isFinite(value)) return value;
    throw new InputError(
      [],
      `the curve must give finite numbers, and gives ${value} at ${time} s.`,
    );
  };
  if (duration === 0) return withHandles([{ time: 0, value: signal(0), inSlope: 0, outSlope: 0 }]);
  const edges = edgesOf(corners ?? findCorners(signal, duration), duration);
  return withHandles(new Fit(signal, edges, { tolerance, fps }).keys());
}

/** The times that bound the curve's smooth pieces. */
function edgesOf(corners: readonly number[], duration: number): number[] {
  const gap = SHORTEST_SPAN * duration;
  const edges = [0];
  for (const time of [...corners].sort((a, b) => a - b)) {
    if (time > edges[edges.length - 1] + gap && time < duration - gap) edges.push(time);
  }
  return [...edges, duration];
}

/** A key that may be taken, and the smooth piece that follows it. */
interface Candidate extends Key {
  readonly piece: number;
}

/** Goes from key to key, each time as far as one cubic with the curve's own slopes can reach. */
class Fit {
  readonly #at: Signal;
  readonly #edges: readonly number[];
  readonly #tolerance: number;
  readonly #duration: number;
  readonly #fps: number | undefined;

  constructor(
    at: Signal,
    edges: readonly number[],
    { tolerance, fps }: { tolerance: number; fps?: number },
  ) {
    this.#fps = fps;
    this.#at = at;
    this.#edges = edges;
    this.#tolerance = tolerance;
    this.#duration = edges[edges.length - 1];
  }

  keys(): Key[] {
    const end = this.#atEdge(this.#edges.length - 1);
    const keys = [this.#atEdge(0)];
    for (let last = keys[0]; last.time < end.time; keys.push(last)) {
      last = this.#fits(last, end) ? end : this.#furthest(last);
      if (keys.length < MAX_KEYS) continue;
      const reason = `${this.#tolerance} needs over ${showCount(MAX_KEYS)} keys. Raise it.`;
      throw new InputError(["tolerance"], reason);
    }
    return keys.map(({ piece, ...key }) => key);
  }

  #furthest(from: Candidate): Candidate {
    let reached = from;
    while (reached.time < this.#duration) {
      const next = this.#atEdge(reached.piece + 1);
      if (!this.#fits(from, next)) break;
      reached = next;
    }
    if (reached !== from) return reached;
    let tooFar = this.#edges[from.piece + 1];
    while (tooFar - reached.time > (reached.time - from.time) / 64) {
      if (tooFar - from.time < SHORTEST_SPAN * this.#duration) {
        const reason = `the curve jumps at ${from.time.toFixed(6)} s, where no keys can follow it.`;
        throw new InputError([], reason);
      }
      const middle = this.#within(from, (reached.time + tooFar) / 2);
      if (this.#fits(from, middle)) reached = middle;
      else tooFar = middle.time;
    }
    return this.#tidied(from, reached);
  }

  /** A nearer key that is better to work with: on a frame, and not crowded against the next. */
  #tidied(from: Candidate, furthest: Candidate): Candidate {
    const edge = this.#atEdge(from.piece + 1);
    const isLast = this.#fits(furthest, edge);
    const middle = (from.time + edge.time) / 2;
    const wishes = isLast
      ? [0, 0.5, 1].map((share) => lerp(middle, furthest.time, share))
      : [furthest.time];
    const fps = this.#fps;
    const onFrames = fps ? wishes.map((time) => Math.floor(time * fps) / fps) : [];
    for (const time of [...onFrames, ...wishes]) {
      if (time <= (from.time + furthest.time) / 2) continue;
      const key = this.#within(from, time);
      if (this.#fits(from, key) && (!isLast || this.#fits(key, edge))) return key;
    }
    return furthest;
  }

  #fits(from: Candidate, to: Candidate): boolean {
    const limit = MARGIN * this.#tolerance;
    const errorAt = (time: number): number => Math.abs(hermite(from, to, time) - this.#at(time));
    for (let piece = from.piece; this.#edges[piece] < to.time; piece++) {
      const start = Math.max(this.#edges[piece], from.time);
      const span = Math.min(this.#edges[piece + 1], to.time) - start;
      const checks = CHECKS + Math.ceil((SCAN_STEPS * span) / this.#duration);
      const step = span / checks;
      let [older, last] = [0, 0];
      for (let check = 1; check <= checks; check++) {
        const error = errorAt(start + check * step);
        if (error > limit) return false;
        const isPeak = last > limit / 4 && last >= older && last > error;
        if (isPeak && peakNear(errorAt, start + (check - 1) * step, step) > limit) return false;
        [older, last] = [last, error];
      }
    }
    return true;
  }

  #within(from: Candidate, time: number): Candidate {
    const slope = this.#slope(time, from.time);
    return { time, value: this.#at(time), inSlope: slope, outSlope: slope, piece: from.piece };
  }

  #atEdge(piece: number): Candidate {
    const time = this.#edges[piece];
    const [before, after] = [this.#edges[piece - 1], this.#edges[piece + 1]];
    const inSlope = this.#slope(time, before ?? after);
    const leaving = this.#slope(time, after ?? before);
    const outSlope =
      Math.abs(leaving - inSlope) > SAME_SLOPE * Math.abs(inSlope) ? leaving : inSlope;
    return { time, value: this.#at(time), inSlope, outSlope, piece };
  }

  /** Measured on the side of `toward` alone, and exact for a parabola. */
  #slope(time: number, toward: number): number {
    const size = Math.min(SLOPE_STEP * this.#duration, Math.abs(toward - time) / 1024);
    const step = time + size * Math.sign(toward - time) - time;
    const value = this.#at(time);
    const change = 4 * (this.#at(time + step) - value) - (this.#at(time + 2 * step) - value);
    return change / (2 * step) + 0;
  }
}

/** At a corner that was not known, the error has a sharp peak, which lies between two checks. */
function peakNear(errorAt: Signal, time: number, reach: number): number {
  let peak = errorAt(time);
  for (let halving = 0; halving < PEAK_HALVINGS; halving++) {
    reach /= 2;
    for (const near of [time - reach, time + reach]) {
      const error = errorAt(near);
      if (error > peak) [time, peak] = [near, error];
    }
  }
  return peak;
}
