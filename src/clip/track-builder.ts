import type { Track } from "./clip.ts";

/** Large, because the outgrown arrays of a thousand tracks add to a bake's peak memory. */
const GROWTH = 4;

/** Gathers the keys of a track whose final length is not yet known. */
export class TrackBuilder {
  #times: Float64Array = new Float64Array(0);
  #values: Float64Array = new Float64Array(0);
  #count = 0;
  readonly #frameCount: number;

  /** A track seldom has more keys than its clip has frames, so growth is aimed at that size. */
  constructor(frameCount: number) {
    this.#frameCount = frameCount;
  }

  add(time: number, value: readonly number[]): void {
    if (this.#count === this.#times.length) this.#grow(value.length);
    this.#times[this.#count] = time;
    for (let i = 0; i < value.length; i++) this.#values[this.#count * value.length + i] = value[i];
    this.#count++;
  }

  /** The track, or nothing if its value never changes. */
  finish(): Track | undefined {
    const size = this.#values.length / this.#times.length;
    const values = this.#values.subarray(0, this.#count * size);
    if (values.every((value, index) => value === values[index % size])) return undefined;
    return { times: this.#times.subarray(0, this.#count), values };
  }

  #grow(size: number): void {
    let capacity = this.#count < this.#frameCount ? this.#frameCount : 2 * this.#count;
    while (capacity / GROWTH > this.#count + 1) capacity = Math.ceil(capacity / GROWTH);
    this.#times = enlarged(this.#times, capacity);
    this.#values = enlarged(this.#values, capacity * size);
  }
}

function enlarged(numbers: Float64Array, length: number): Float64Array {
  const larger = new Float64Array(length);
  larger.set(numbers);
  return larger;
}
