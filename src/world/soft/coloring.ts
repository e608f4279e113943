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

/** The particles of a dozen bands of this many constraints fit in a core's own cache. */
const BAND = 2048;

/** Constraint `i` has the particles from `firstOf(i)` up to `firstOf(i + 1)`. */
export interface Sharing {
  readonly particles: ArrayLike<number>;
  readonly count: number;
  readonly firstOf: (constraint: number) => number;
}

function particleCountOf({ particles }: Sharing): number {
  let count = 0;
  for (let i = 0; i < particles.length; i++) count = Math.max(count, particles[i] + 1);
  return count;
}

/** They choose their colours in turn, or by `turns`. Within a colour they keep their order. */
export function colorConstraints(sharing: Sharing, turns?: Uint32Array): Coloring {
  const { particles, count, firstOf } = sharing;
  const taken = new Int32Array(particleCountOf(sharing));
  const nextBeyond = new Int32Array(taken.length).fill(SEARCHED_COLORS);
  const colors = new Int32Array(count);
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
  }
  return inBlocks(colors);
}

/**
 * Each colour of a large mesh would fetch all of its points from far memory. These new colours cross
 * it once, as a wave. Each particle meets its constraints in the same order, so the result is the same.
 */
export function asWave(sharing: Sharing, { lanes }: Coloring): Coloring {
  const { particles, count, firstOf } = sharing;
  const nextColors = new Int32Array(particleCountOf(sharing));
  const colors = new Int32Array(count);
  for (let place = 0; place < lanes.length; place++) {
    const constraint = lanes[place];
    if (constraint < 0) continue;
    const first = firstOf(constraint);
    const end = firstOf(constraint + 1);
    let color = Math.floor(constraint / BAND);
    for (let i = first; i < end; i++) color = Math.max(color, nextColors[particles[i]]);
    for (let i = first; i < end; i++) nextColors[particles[i]] = color + 1;
    colors[constraint] = color;
  }
  return inBlocks(colors);
}

function inBlocks(colors: Int32Array): Coloring {
  const sizes: number[] = [];
  for (let i = 0; i < colors.length; i++) sizes[colors[i]] = (sizes[colors[i]] ?? 0) + 1;
  const starts = new Int32Array(sizes.length + 1);
  for (let i = 0; i < sizes.length; i++)
    starts[i + 1] = starts[i] + Math.ceil((sizes[i] ?? 0) / LANES);
  const lanes = new Int32Array(LANES * starts[sizes.length]).fill(-1);
  const places = starts.map((start) => LANES * start);
  for (let i = 0; i < colors.length; i++) lanes[places[colors[i]]++] = i;
  return { lanes, starts };
}
