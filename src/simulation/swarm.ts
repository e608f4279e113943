import type { SwarmDrawing } from "../schema/swarm-drawing.ts";

/** What stays the same of a swarm. It keeps its identity from frame to frame. */
export interface SwarmDescription {
  readonly name: string;
  readonly drawing: SwarmDrawing;
  /** The most items that it ever has at once. */
  readonly capacity: number;
}

/**
 * Many like things at one moment. The arrays are reused, and only their first `count` items count.
 * An item may change its index from frame to frame, and keeps its id.
 */
export interface Swarm {
  readonly description: SwarmDescription;
  readonly count: number;
  readonly ids: Uint32Array;
  /** x, y, z for each item, in world space. */
  readonly positions: Float32Array;
  /** x, y, z for each item, in m/s. */
  readonly velocities: Float32Array;
  /** A shape's scale, or a billboard's width in metres. */
  readonly sizes: Float32Array;
  /** Red, green and blue in sRGB, and opacity, which is not multiplied in: four bytes each. */
  readonly colors: Uint8Array;
  /** Radians: a billboard's turn on the screen, or a shape's about Y if there are no `rotations`. */
  readonly spins?: Float32Array | undefined;
  /** A quaternion for each item. */
  readonly rotations?: Float32Array | undefined;
  /** The share of its life that each has lived, from 0 to 1. Items that never die have none. */
  readonly ages?: Float32Array | undefined;
  /** About how many there will be so long after the start, for the cost of a bake. Default: all. */
  expectedCount?(seconds: number): number;
}

/** How many numbers each of a swarm's lists has for an item. */
export const ITEM_WIDTHS = {
  ids: 1,
  positions: 3,
  velocities: 3,
  sizes: 1,
  colors: 4,
  spins: 1,
  rotations: 4,
  ages: 1,
} as const;
