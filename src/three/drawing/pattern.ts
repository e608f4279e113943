import { DEFAULT_PLANE_SIZE } from "../../clip/extent.ts";
import type { ReadonlyVec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";
import { shapeKey } from "../../schema/shape-key.ts";

/** A shape as a stretched copy of another, so that shapes of different sizes share their triangles. */
export interface Pattern {
  readonly key: string;
  readonly shape: Shape;
  readonly stretch: ReadonlyVec3;
}

function unitOf(shape: Shape): [Shape, ReadonlyVec3] {
  switch (shape.type) {
    case "sphere":
      return [{ type: "sphere", radius: 1 }, [shape.radius, shape.radius, shape.radius]];
    case "box":
      return [{ type: "box", size: [1, 1, 1] }, shape.size];
    case "cylinder":
    case "cone":
      return [
        { type: shape.type, radius: 1, height: 1 },
        [shape.radius, shape.height, shape.radius],
      ];
    case "capsule": {
      // Its ends must stay round, so only capsules of the same proportions share.
      const height = Math.fround(shape.height / shape.radius);
      return [{ type: "capsule", radius: 1, height }, [shape.radius, shape.radius, shape.radius]];
    }
    case "plane": {
      const [width, depth] = shape.size ?? DEFAULT_PLANE_SIZE;
      return [{ type: "plane", size: [1, 1] }, [width, 1, depth]];
    }
    default:
      return [shape, [1, 1, 1]];
  }
}

const patterns = new WeakMap<Shape, Pattern>();

export function patternOf(shape: Shape): Pattern {
  if (!patterns.has(shape)) {
    const [unit, stretch] = unitOf(shape);
    patterns.set(shape, { key: shapeKey(unit), shape: unit, stretch });
  }
  return patterns.get(shape)!;
}
