import { vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import type { Track } from "./clip.ts";
import { sameNumbers } from "./packed.ts";
import { SlopeBall } from "./slope-ball.ts";
import { TrackBuilder } from "./track-builder.ts";

/** What key reduction needs to know about a kind of value. */
export interface ValueSpace<Value> {
  /** The way from a key to a value, in coordinates where playback is a straight line. */
  offset(key: Value, value: Value): Vec3;
  /** Whether players follow that line well enough for two keys to lie so far apart. */
  canSpan(offset: Vec3, tolerance: number): boolean;
}

export const VECTORS: ValueSpace<ReadonlyVec3> = {
  offset: (key, value) => vec3.subtract(value, key),
  canSpan: () => true,
};

interface Sample<Value> {
  readonly time: number;
  readonly value: Value;
}

/**
 * Turns a stream of samples into few keys, in constant time a sample and with no memory beyond the
 * keys. Each key is a sample, and playback passes within its tolerance of every sample.
 */
export class KeyReducer<Value extends readonly number[]> {
  readonly #space: ValueSpace<Value>;
  readonly #keys: TrackBuilder;
  readonly #slopes = new SlopeBall();
  #key: Sample<Value>;
  /** The furthest sample that a line from the key can reach so far. */
  #latest: Sample<Value>;
  #tightest = Infinity;

  constructor(space: ValueSpace<Value>, frameCount: number, time: number, value: Value) {
    this.#space = space;
    this.#keys = new TrackBuilder(frameCount);
    this.#key = this.#latest = { time, value };
    this.#keys.add(time, value);
  }

  /** Takes the next sample. One at the time of the last is ignored. */
  add(time: number, value: Value, tolerance: number): void {
    if (time <= this.#latest.time) return;
    if (!this.#extend(time, value, tolerance) && this.#latest !== this.#key) {
      this.#keepLatest();
      this.#extend(time, value, tolerance);
    }
    this.#latest = { time, value };
    // Too long a way for one line, but there is no sample between to cut it at.
    if (this.#tightest === Infinity) this.#keepLatest();
  }

  /** The track, or nothing if its value never changes. */
  finish(): Track | undefined {
    if (!sameNumbers(this.#latest.value, this.#key.value)) this.#keepLatest();
    return this.#keys.finish();
  }

  #extend(time: number, value: Value, tolerance: number): boolean {
    const elapsed = time - this.#key.time;
    const offset = this.#space.offset(this.#key.value, value);
    const slope = vec3.scale(offset, 1 / elapsed);
    const tightest = Math.min(this.#tightest, tolerance);
    if (!this.#slopes.contains(slope) || !this.#space.canSpan(offset, tightest)) return false;
    this.#slopes.narrow(slope, tolerance / elapsed);
    this.#tightest = tightest;
    return true;
  }

  #keepLatest(): void {
    this.#key = this.#latest;
    this.#keys.add(this.#key.time, this.#key.value);
    this.#slopes.reset();
    this.#tightest = Infinity;
  }
}
