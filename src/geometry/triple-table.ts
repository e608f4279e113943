/** Numbers triples of 32-bit integers in order of first appearance. A `Map` is too slow for millions. */
export class TripleTable {
  /** Three numbers for each entry. */
  readonly triples: Int32Array;
  size = 0;
  /** An entry's number plus one, or 0. */
  readonly #slots: Int32Array;

  constructor(capacity: number) {
    this.triples = new Int32Array(3 * capacity);
    this.#slots = new Int32Array(2 ** (32 - Math.clz32(capacity + (capacity >> 1))));
  }

  /** The triple's number, which is new if the triple is. */
  add(a: number, b: number, c: number): number {
    const { triples } = this;
    const slots = this.#slots;
    for (let probe = mix(mix(mix(a) ^ b) ^ c); ; probe++) {
      const slot = probe & (slots.length - 1);
      const entry = slots[slot] - 1;
      if (entry < 0) {
        triples[3 * this.size] = a;
        triples[3 * this.size + 1] = b;
        triples[3 * this.size + 2] = c;
        slots[slot] = this.size + 1;
        return this.size++;
      }
      const at = 3 * entry;
      if (triples[at] === a && triples[at + 1] === b && triples[at + 2] === c) return entry;
    }
  }
}

/** Spreads each bit of a word over all of them. */
export function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
