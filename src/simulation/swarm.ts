import type { Pose } from "../clip/clip.ts";
import { quat, vec3 } from "../math/index.ts";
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

/** An item as an object. A billboard has no rotation, since its spin is on the screen. */
export function itemPose(swarm: Swarm, index: number): Pose {
  const { description, positions, sizes, spins, rotations } = swarm;
  const [at, turn, size] = [3 * index, 4 * index, sizes[index]];
  const spin = description.drawing.type === "shape" && spins?.[index];
  const spun = spin ? quat.fromAxisAngle(vec3.Y, spin) : quat.IDENTITY;
  return {
    position: [positions[at], positions[at + 1], positions[at + 2]],
    rotation: rotations
      ? [rotations[turn], rotations[turn + 1], rotations[turn + 2], rotations[turn + 3]]
      : spun,
    scale: [size, size, size],
  };
}
