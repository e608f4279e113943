// Sorts constraints into colours whose members share no particle, and those into SIMD blocks.
import { mix } from "../../geometry/triple-table.ts";
import { LANES } from "../generated/layout.ts";

export interface Coloring {
  /** The constraint in each lane of each block, or −1 for an idle lane. */
  readonly lanes: Int32Array;
  /** The block at which each colour starts, and then the number of blocks. */
  readonly starts: Int32Array;
}

/** The colours that one integer has bits for. Those beyond are never gone back to. */
const SEARCHED_COLORS = 32;

/**
 * A random half from the first on, and the others from the last back. Colours that are given out
 * in one direction follow each other that way across a mesh. A pass then favours waves that go with
 * it, and they grow.
 */
export function bothWays(count: number): Uint32Array {
  const order = new Uint32Array(count);
  for (let i = 0, [front, back] = [0, count]; i < count; i++)
    order[mix(i) < 0 ? front++ : --back] = i;
  return order;
}

/**
 * Constraint `i` has the particles from `firstOf(i)` up to `firstOf(i + 1)`. They choose their
 * colours in turn, or by `turns`. Within a colour they keep their order.
 */
export function colorConstraints(
  particles: ArrayLike<number>,
  count: number,
  firstOf: (constraint: number) => number,
  turns?: Uint32Array,
): Coloring {
  let particleCount = 0;
  for (let i = 0; i < particles.length; i++)
    particleCount = Math.max(particleCount, particles[i] + 1);
  const taken = new Int32Array(particleCount);
  const nextBeyond = new Int32Array(particleCount).fill(SEARCHED_COLORS);
  const colors = new Int32Array(count);
  const sizes: number[] = [];
  for (let turn = 0; turn < count; turn++) {
    const constraint = turns ? turns[turn] : turn;
    const first = firstOf(constraint);
    const end = firstOf(constraint + 1);
    let free = -1;
    let beyond = 0;
    for (let i = first; i < end; i++) {
      free &= ~taken[particles[i]];
      beyond = Math.max(beyond, nextBeyond[particles[i]]);
    }
    const bit = free & -free;
    const color = bit ? 31 - Math.clz32(bit) : beyond;
    for (let i = first; i < end; i++) {
      if (bit) taken[particles[i]] |= bit;
      else nextBeyond[particles[i]] = color + 1;
    }
    colors[constraint] = color;
    sizes[color] = (sizes[color] ?? 0) + 1;
  }
  const starts = new Int32Array(sizes.length + 1);
  sizes.forEach((size, i) => (starts[i + 1] = starts[i] + Math.ceil(size / LANES)));
  const lanes = new Int32Array(LANES * starts[sizes.length]).fill(-1);
  const places = starts.map((start) => LANES * start);
  for (let constraint = 0; constraint < count; constraint++)
    lanes[places[colors[constraint]]++] = constraint;
  return { lanes, starts };
}
