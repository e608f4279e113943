import { DEFAULT_PLANE_SIZE } from "../../clip/extent.ts";
import { capsuleParts } from "../../clip/meshes/round.ts";
import { surfaceOf, surfacesOf } from "../../clip/meshes/surfaces-of.ts";
import type { Surface } from "../../geometry/surface.ts";
import { type Shape, shapeKey } from "../../schema/index.ts";

/** Stretches a part along its axes, and then lifts it along Y. */
export type Fit = readonly [x: number, y: number, z: number, lift: number];

/** A shape as fitted copies of parts, so that shapes of different sizes share their triangles. */
export interface Pattern {
  /** Equal where the parts are equal. */
  readonly key: string;
  readonly parts: () => readonly (readonly Surface[])[];
  /** One for each part. */
  readonly fits: readonly Fit[];
}

/** A matrix that flattens has no inverse, which raycasting needs. */
const SHORTEST_SIDE = 1e-6;

function stretched(unit: Shape, x: number, y: number, z: number): Pattern {
  return { key: shapeKey(unit), parts: () => [surfacesOf(unit)], fits: [[x, y, z, 0]] };
}

/** Its ends must stay round, so they are apart from its side. */
function capsule(radius: number, height: number): Pattern {
  return {
    key: "capsule",
    parts: () => capsuleParts().map((mesh) => [surfaceOf(mesh)]),
    fits: [
      [radius, radius, radius, -height / 2],
      [radius, Math.max(height, SHORTEST_SIDE * radius), radius, 0],
      [radius, radius, radius, height / 2],
    ],
  };
}

function makePattern(shape: Shape): Pattern {
  switch (shape.type) {
    case "sphere":
      return stretched({ type: "sphere", radius: 1 }, shape.radius, shape.radius, shape.radius);
    case "box":
      return stretched({ type: "box", size: [1, 1, 1] }, ...shape.size);
    case "cylinder":
    case "cone": {
      const { type, radius, height } = shape;
      return stretched({ type, radius: 1, height: 1 }, radius, height, radius);
    }
    case "capsule":
      return capsule(shape.radius, shape.height);
    case "plane": {
      const [width, depth] = shape.size ?? DEFAULT_PLANE_SIZE;
      return stretched({ type: "plane", size: [1, 1] }, width, 1, depth);
    }
    default:
      return stretched(shape, 1, 1, 1);
  }
}

const patterns = new WeakMap<Shape, Pattern>();

export function patternOf(shape: Shape): Pattern {
  if (!patterns.has(shape)) patterns.set(shape, makePattern(shape));
  return patterns.get(shape)!;
}
