import type { Noise } from "../noise.ts";
import type { Grid } from "./grid.ts";
import type { SurfacePreset } from "./options.ts";

/** How far each vertex is from the flat sheet, before the amplitude. `fill` works them out for a time. */
export interface Relief {
  readonly heights: Float32Array | Float64Array;
  /** Along u, and along v. */
  readonly shifts?: readonly [Float32Array, Float32Array];
  fill(t: number): void;
}

/** How far along v a wobble reads its other two axes: far enough to be unrelated, and off the lattice. */
const APART = 17.37;

/** The motions of Perlin noise p over the unit square, each a few of the kernel's array fills. */
export function presetRelief(preset: SurfacePreset, grid: Grid, noise: Noise): Relief {
  const { columns, rows, count } = grid;
  const [du, dv] = [1 / (columns - 1), 1 / (rows - 1)];
  const heights = new Float32Array(count);
  const row = new Float32Array(columns);
  /** p(u − t) */
  const wave = (t: number) => noise.grid({ size: [columns], origin: [-t], step: du, out: row });
  /** p(u, v + offset, t) */
  const evolve = (t: number, out: Float32Array, offset = 0) =>
    noise.grid({ size: [columns, rows, 1], origin: [0, offset, t], step: [du, dv, 1], out });

  switch (preset) {
    case "wave":
      return {
        heights,
        fill(t) {
          wave(t);
          for (let first = 0; first < count; first += columns) heights.set(row, first);
        },
      };
    case "scroll":
      return {
        heights,
        fill: (t) =>
          noise.grid({ size: [columns, rows], origin: [t, 0], step: [du, dv], out: heights }),
      };
    case "evolve":
      return { heights, fill: (t) => evolve(t, heights) };
    case "flag":
      return {
        heights,
        fill(t) {
          wave(t);
          evolve(t, heights);
          for (let i = 0; i < count; i++) heights[i] = row[i % columns] + grid.u(i) * heights[i];
        },
      };
    case "wobble": {
      const shifts = [new Float32Array(count), new Float32Array(count)] as const;
      const fill = (t: number) =>
        [heights, ...shifts].forEach((out, axis) => evolve(t, out, axis * APART));
      return { heights, shifts, fill };
    }
  }
}
