import type { ReadonlyVec3 } from "../../../math/index.ts";
import { type Curve, LINEAR } from "../read/curve.ts";
import { TICKS_PER_SECOND } from "../settings.ts";
import { Keys } from "./keys.ts";

/**
 * Importers that take every key as linear need a second key just before a step, by this share of a
 * frame. Blender merges keys that are within a hundredth of one.
 */
export const STEP_LEAD = 1 / 32;

/** The keys of X, Y and Z, which share their times. */
export class VectorKeys {
  readonly #axes = [new Keys(), new Keys(), new Keys()];
  #latest = -Infinity;

  /** A key that is no later than the last one is dropped. */
  add(seconds: number, vector: ReadonlyVec3, stroke = LINEAR): void {
    const ticks = Math.round(seconds * TICKS_PER_SECOND);
    if (ticks <= this.#latest) return;
    this.#latest = ticks;
    for (let axis = 0; axis < 3; axis++) this.#axes[axis].add(ticks, vector[axis], stroke);
  }

  finish(): Curve[] {
    return this.#axes.map((keys) => keys.finish());
  }
}
