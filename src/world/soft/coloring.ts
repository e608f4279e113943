// Sorts constraints into colours whose members share no particle, and those into SIMD blocks.
import { LANES } from "../generated/layout.ts";

export interface Coloring {
  /** The constraint in each lane of each block, or −1 for an idle lane. */
  readonly lanes: Int32Array;
  /** The block at which each colour starts, and then the number of blocks. */
  readonly starts: Int32Array;
}

/** `particles` holds `arity` of them for each constraint. */
export function colorConstraints(particles: Uint32Array, arity: number): Coloring {
  const lastColors = new Int32Array(particles.reduce((a, b) => Math.max(a, b), 0) + 1);
  const lanes: number[] = [];
  const starts = [0];
  let left = Array.from({ length: particles.length / arity }, (_, i) => i);
  while (left.length > 0) {
    const color = starts.length;
    left = left.filter((constraint) => {
      const first = constraint * arity;
      for (let i = 0; i < arity; i++) if (lastColors[particles[first + i]] === color) return true;
      for (let i = 0; i < arity; i++) lastColors[particles[first + i]] = color;
      lanes.push(constraint);
      return false;
    });
    while (lanes.length % LANES > 0) lanes.push(-1);
    starts.push(lanes.length / LANES);
  }
  return { lanes: Int32Array.from(lanes), starts: Int32Array.from(starts) };
}
