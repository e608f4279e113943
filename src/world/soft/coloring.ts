// Sorts constraints into colours whose members share no particle, and those into SIMD blocks.
import { LANES } from "../generated/layout.ts";

export interface Coloring {
  /** The constraint in each lane of each block, or −1 for an idle lane. */
  readonly lanes: Int32Array;
  /** The block at which each colour starts, and then the number of blocks. */
  readonly starts: Int32Array;
}

/** The colours that one integer has bits for. Those beyond are never gone back to. */
const SEARCHED_COLORS = 32;

/** Constraint `i` has the particles from `firstOf(i)` up to `firstOf(i + 1)`. The order is kept. */
export function colorConstraints(
  particles: ArrayLike<number>,
  count: number,
  firstOf: (constraint: number) => number,
): Coloring {
  let particleCount = 0;
  for (let i = 0; i < particles.length; i++)
    particleCount = Math.max(particleCount, particles[i] + 1);
  const taken = new Int32Array(particleCount);
  const nextBeyond = new Int32Array(particleCount).fill(SEARCHED_COLORS);
  const members: number[][] = [];
  for (let constraint = 0; constraint < count; constraint++) {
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
    (members[color] ??= []).push(constraint);
  }
  const starts = new Int32Array(members.length + 1);
  members.forEach(({ length }, i) => (starts[i + 1] = starts[i] + Math.ceil(length / LANES)));
  const lanes = new Int32Array(LANES * starts[members.length]).fill(-1);
  members.forEach((color, i) => lanes.set(color, LANES * starts[i]));
  return { lanes, starts };
}
