import { ColoredLayout, LANES, PointLayout, SoftModelLayout } from "../generated/layout.ts";
import { WORD } from "../kernel.ts";
import { colorConstraints, type Coloring, type Sharing } from "./coloring.ts";

type Words = Float32Array | Int32Array | Uint32Array;

/** One kind of constraint. Its block starts with a `PointOffsets` for each of its particles. */
export interface Constraints {
  readonly particles: Uint32Array;
  readonly arity: number;
  /** The block's other fields, in order: one number for each constraint, and 0 in idle lanes. */
  readonly columns: readonly ArrayLike<number>[];
  readonly color?: (sharing: Sharing) => Coloring;
}

export const POINT_BYTES = PointLayout.words * WORD;

const roundUp = (count: number): number => Math.ceil(count / LANES) * LANES;

/** With at least one more, for idle lanes to use. */
export const paddedCount = (particleCount: number): number => roundUp(particleCount + 1);

/** FNV-1a, by words. */
export function hashWords(words: ArrayLike<number>, start = 0x811c9dc5): number {
  let hash = start;
  for (let i = 0; i < words.length; i++) hash = Math.imul(hash ^ words[i], 0x01000193);
  return hash;
}

/** Gathers a kernel `SoftModel` and its lists, which can then be put at any address. */
export class ModelWriter {
  readonly ints = new Int32Array(SoftModelLayout.words);
  readonly floats = new Float32Array(this.ints.buffer);
  readonly #lists: [field: number, at: number, words: Int32Array][] = [];
  words = roundUp(SoftModelLayout.words);

  /** Has a field of the record point to a list. */
  attach(field: number, list: Words): void {
    this.#lists.push([
      field,
      this.words,
      new Int32Array(list.buffer, list.byteOffset, list.length),
    ]);
    this.words += roundUp(list.length);
  }

  /** Fills a `Colored` field. Gives the constraint in each lane, or −1. */
  attachColored(
    field: { at: number },
    { particles, arity, columns, color = colorConstraints }: Constraints,
  ): Int32Array {
    const count = particles.length / arity;
    const { lanes, starts } = color({ particles, count, firstOf: (i) => i * arity });
    const idle = this.ints[SoftModelLayout.particleCount];
    const width = arity + columns.length;
    const ints = new Int32Array(lanes.length * width);
    const floats = new Float32Array(ints.buffer);
    for (let place = 0; place < lanes.length; place++) {
      const constraint = lanes[place];
      const first = (place - (place % LANES)) * width + (place % LANES);
      for (let i = 0; i < arity; i++) {
        const particle = constraint < 0 ? idle : particles[constraint * arity + i];
        ints[first + i * LANES] = particle * POINT_BYTES;
      }
      for (let i = 0; i < columns.length && constraint >= 0; i++)
        floats[first + (arity + i) * LANES] = columns[i][constraint];
    }
    this.attachBlocks(field, ints, starts);
    return lanes;
  }

  attachBlocks({ at }: { at: number }, blocks: Words, starts: Int32Array): void {
    this.attach(at + ColoredLayout.blocks, blocks);
    this.attach(at + ColoredLayout.starts, starts);
    this.ints[at + ColoredLayout.colorCount] = starts.length - 1;
  }

  hash(): number {
    return this.#lists.reduce((hash, list) => hashWords(list[2], hash), hashWords(this.ints));
  }

  copyTo(memory: Int32Array, start: number): void {
    memory.set(this.ints, start);
    for (const [field, at, words] of this.#lists) {
      memory[start + field] = (start + at) * WORD;
      memory.set(words, start + at);
    }
  }
}
