import type { Matrix4 } from "three";

const BITS = 11;
const DIGITS = 1 << BITS;

/** Orders points from far to near in linear time: a radix sort of depths cut to 22 bits. */
export class DepthOrder {
  readonly #starts = new Uint32Array(DIGITS);
  #depths = new Float32Array();
  #keys = new Uint32Array();
  #order = new Uint32Array();
  #between = new Uint32Array();

  /** The points' indices, in its first `count` places. It is reused. */
  sort(positions: Float32Array, count: number, { elements: toCamera }: Matrix4): Uint32Array {
    if (count > this.#order.length) this.#makeRoom(positions.length / 3);
    const depths = this.#depths;
    let far = Infinity;
    let near = -Infinity;
    for (let i = 0; i < count; i++) {
      depths[i] =
        toCamera[2] * positions[3 * i] +
        toCamera[6] * positions[3 * i + 1] +
        toCamera[10] * positions[3 * i + 2];
      if (depths[i] < far) far = depths[i];
      if (depths[i] > near) near = depths[i];
    }
    const scale = (DIGITS * DIGITS - 1) / (near - far || 1);
    for (let i = 0; i < count; i++) {
      this.#keys[i] = (depths[i] - far) * scale;
      this.#order[i] = i;
    }
    this.#pass(this.#order, this.#between, count, 0);
    this.#pass(this.#between, this.#order, count, BITS);
    return this.#order;
  }

  #pass(from: Uint32Array, to: Uint32Array, count: number, shift: number): void {
    const keys = this.#keys;
    const starts = this.#starts.fill(0);
    for (let i = 0; i < count; i++) starts[(keys[i] >>> shift) & (DIGITS - 1)]++;
    for (let digit = 0, sum = 0; digit < DIGITS; digit++) {
      sum += starts[digit];
      starts[digit] = sum - starts[digit];
    }
    for (let i = 0; i < count; i++)
      to[starts[(keys[from[i]] >>> shift) & (DIGITS - 1)]++] = from[i];
  }

  #makeRoom(room: number): void {
    this.#depths = new Float32Array(room);
    [this.#keys, this.#order, this.#between] = [0, 1, 2].map(() => new Uint32Array(room));
  }
}
