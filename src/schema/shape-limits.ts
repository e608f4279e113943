import { LIMITS, type Range } from "./limits.ts";

/** Each coordinate of a hull's or a mesh's points, a height, and a child's position. */
export const COORDINATE: Range = { min: -LIMITS.size.max, max: LIMITS.size.max, unit: "m" };

export const SHAPE_LIMITS = {
  hullPoints: 1_000_000,
  triangles: 4_000_000,
  /** Enough for triangles that share none. */
  vertices: 12_000_000,
  /** In all. At two triangles a cell, this is about the largest mesh. */
  heights: 1_448 * 1_448,
  /** In a compound, at all levels together. */
  children: 10_000,
  nesting: 16,
  /** In all the lists of a compound together: as many as the largest mesh has. */
  numbers: 48_000_000,
} as const;
