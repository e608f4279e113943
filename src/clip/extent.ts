import { vec3 } from "../math/index.ts";
import type { Shape } from "../schema/index.ts";

/** How much of an endless plane is drawn, along X and Z, when its shape does not say. */
export const DEFAULT_PLANE_SIZE = [100, 100] as const;

/** The distance from a shape's origin to the farthest point of it that is drawn. */
export function reachOf(shape: Shape): number {
  switch (shape.type) {
    case "sphere":
      return shape.radius;
    case "box":
      return vec3.length(shape.size) / 2;
    case "capsule":
      return shape.radius + shape.height / 2;
    case "plane": {
      const [x, z] = shape.size ?? DEFAULT_PLANE_SIZE;
      return vec3.length([x, 0, z]) / 2;
    }
  }
}
