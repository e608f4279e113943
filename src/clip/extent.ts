import { farthest } from "../geometry/points.ts";
import { vec3 } from "../math/index.ts";
import type { Shape } from "../schema/index.ts";

/** How much of an endless plane is drawn, along X and Z, when its shape does not say. */
export const DEFAULT_PLANE_SIZE = [100, 100] as const;

const reaches = new WeakMap<Shape, number>();

/** The distance from a shape's origin that no drawn point of it exceeds. */
export function reachOf(shape: Shape): number {
  if (!reaches.has(shape)) reaches.set(shape, measureReach(shape));
  return reaches.get(shape)!;
}

const reachOfPoints = (points: ArrayLike<number>): number => farthest(points, vec3.length).distance;

function measureReach(shape: Shape): number {
  if ("drawing" in shape && shape.drawing) {
    return shape.drawing
      .surfaces()
      .reduce((far, { positions }) => Math.max(far, reachOfPoints(positions)), 0);
  }
  switch (shape.type) {
    case "sphere":
      return shape.radius;
    case "box":
      return vec3.length(shape.size) / 2;
    case "capsule":
      return shape.radius + shape.height / 2;
    case "cylinder":
    case "cone":
      return vec3.length([shape.radius, shape.height / 2, 0]);
    case "hull":
      return reachOfPoints(shape.points);
    case "mesh":
      return reachOfPoints(shape.positions);
    case "heightfield": {
      const highest = shape.heights.reduce((most, height) => Math.max(most, Math.abs(height)), 0);
      return vec3.length([shape.size[0] / 2, highest, shape.size[1] / 2]);
    }
    case "compound":
      return Math.max(
        ...shape.children.map((child) => vec3.length(child.position) + reachOf(child.shape)),
      );
    case "plane": {
      const [x, z] = shape.size ?? DEFAULT_PLANE_SIZE;
      return vec3.length([x, 0, z]) / 2;
    }
  }
}
