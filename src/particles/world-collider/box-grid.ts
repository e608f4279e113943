import type { ReadonlyVec3 } from "../../math/index.ts";

export interface Box {
  readonly low: ReadonlyVec3;
  readonly high: ReadonlyVec3;
}

/** Slices along each axis. */
const SLICES = 64;
const BITS = 32;

/**
 * Finds the boxes that a segment's own box meets. Each slice of each axis has a bit for every box
 * that starts by it, and one for every box that ends from it on, so a search is six look-ups.
 */
export class BoxGrid {
  readonly #origin: number[] = [];
  readonly #density: number[] = [];
  readonly #words: number;
  readonly #started: Int32Array;
  readonly #unended: Int32Array;
  readonly #edges: Float64Array;

  /** @param region Where the segments are. The boxes all meet it. */
  constructor(boxes: readonly Box[], region: Box) {
    const words = (this.#words = Math.ceil(boxes.length / BITS));
    const started = (this.#started = new Int32Array(3 * SLICES * words));
    const unended = (this.#unended = new Int32Array(3 * SLICES * words));
    this.#edges = Float64Array.from(boxes.flatMap(({ low, high }) => [...low, ...high]));
    for (let axis = 0; axis < 3; axis++) {
      const least = boxes.reduce((most, { low }) => Math.min(most, low[axis]), Infinity);
      const most = boxes.reduce((least, { high }) => Math.max(least, high[axis]), -Infinity);
      this.#origin[axis] = Math.max(least, region.low[axis]);
      this.#density[axis] = SLICES / (Math.min(most, region.high[axis]) - this.#origin[axis]) || 0;
      boxes.forEach(({ low, high }, i) => {
        started[this.#row(axis, low[axis]) + (i >> 5)] |= 1 << i;
        unended[this.#row(axis, high[axis]) + (i >> 5)] |= 1 << i;
      });
      const [first, last] = [axis * SLICES * words, (axis + 1) * SLICES * words - 1];
      for (let i = words; first + i <= last; i++) {
        started[first + i] |= started[first + i - words];
        unended[last - i] |= unended[last - i + words];
      }
    }
  }

  /** Calls `meet` for each box that each of the segments may meet. */
  search(
    { count, starts, ends }: { count: number; starts: Float32Array; ends: Float32Array },
    meet: (segment: number, box: number) => void,
  ): void {
    const [started, unended, edges] = [this.#started, this.#unended, this.#edges];
    for (let i = 0; i < count; i++) {
      const x0 = Math.min(starts[3 * i], ends[3 * i]);
      const x1 = Math.max(starts[3 * i], ends[3 * i]);
      const y0 = Math.min(starts[3 * i + 1], ends[3 * i + 1]);
      const y1 = Math.max(starts[3 * i + 1], ends[3 * i + 1]);
      const z0 = Math.min(starts[3 * i + 2], ends[3 * i + 2]);
      const z1 = Math.max(starts[3 * i + 2], ends[3 * i + 2]);
      const a = this.#row(0, x1);
      const b = this.#row(1, y1);
      const c = this.#row(2, z1);
      const d = this.#row(0, x0);
      const e = this.#row(1, y0);
      const f = this.#row(2, z0);
      for (let word = 0; word < this.#words; word++) {
        let bits = started[a + word] & started[b + word] & started[c + word];
        bits &= unended[d + word] & unended[e + word] & unended[f + word];
        for (; bits !== 0; bits &= bits - 1) {
          const box = BITS * word + 31 - Math.clz32(bits & -bits);
          const at = 6 * box;
          if (y0 > edges[at + 4] || x0 > edges[at + 3] || z0 > edges[at + 5]) continue;
          if (y1 >= edges[at + 1] && x1 >= edges[at] && z1 >= edges[at + 2]) meet(i, box);
        }
      }
    }
  }

  #row(axis: number, coordinate: number): number {
    const slice = (coordinate - this.#origin[axis]) * this.#density[axis];
    return (
      (axis * SLICES + (slice > 0 ? (slice < SLICES ? slice | 0 : SLICES - 1) : 0)) * this.#words
    );
  }
}
