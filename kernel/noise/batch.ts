import { LANES } from "../math/float-wide";
import { addressOf, view } from "../math/scalar";
import { KeptCorners, NoiseWide } from "./lattice";
import { LatticeAxis } from "./lattice-axis";

export const NOISE_MAX_OCTAVES = 24;
export const NOISE_AXES = 4;
/** Each stage runs over this many points at once: few enough that they stay in the first cache. */
export const NOISE_BATCH = 128;
export const NOISE_BLOCKS = 32;

export enum NoiseStyle {
  plain,
  ridge,
  marble,
}

export class NoiseOctave {
  weight: f32;
  frequencies: Inline<f64, typeof NOISE_AXES>;
  /** After how many cells each axis repeats, or 0 for never. */
  periods: Inline<f64, typeof NOISE_AXES>;
}

/** What JavaScript says a noise is. */
export class NoiseRecipe {
  seed: i32;
  style: NoiseStyle;
  amplitude: f32;
  warp: f32;
  stripes: f64;
  octaveCount: i32;
  octaves: Inline<NoiseOctave, typeof NOISE_MAX_OCTAVES>;
}

/** One coordinate of each point, as doubles: a float cannot place a point in a far cell. */
export class NoiseCoordinates {
  values: Inline<f64, typeof NOISE_BATCH>;

  /** Two of a block's four. */
  pair(block: i32, half: i32): v128 {
    return view<Span<v128>>(addressOf(this.values)).at(2 * block + half);
  }
  setPair(block: i32, half: i32, pair: v128): void {
    view<Span<v128>>(addressOf(this.values)).put(2 * block + half, pair);
  }
}

export class NoiseSums {
  blocks: Inline<NoiseWide, typeof NOISE_BLOCKS>;
}

export class NoiseCells {
  axes: Inline<LatticeAxis, typeof NOISE_AXES>;
}

export class NoiseGridAxis {
  origin: f64;
  step: f64;
  size: i32;

  at(index: i32): f64 {
    return this.origin + f64(index) * this.step;
  }
}

/** A part of a grid, in which every axis but the first counts as rows. */
export class NoiseRectangle {
  top: i32;
  left: i32;
  rows: i32;
  columns: i32;
}

/** A noise, what is asked of it, and room to work. */
export class NoiseBatch {
  recipe: NoiseRecipe;
  dimensions: i32;
  /** Where the values go. */
  values: usize;
  /** Where the gradients go, or 0 if they are not wanted. */
  gradients: usize;
  grid: Inline<NoiseGridAxis, typeof NOISE_AXES>;
  rectangle: NoiseRectangle;
  count: i32;
  points: Inline<NoiseCoordinates, typeof NOISE_AXES>;
  cells: Inline<NoiseCells, typeof NOISE_BLOCKS>;
  sums: NoiseSums;
  warps: Inline<NoiseSums, 3>;
  kept: Inline<KeptCorners, typeof NOISE_BLOCKS>;

  get blocks(): i32 {
    return (this.count + LANES - 1) >> 2;
  }
}
