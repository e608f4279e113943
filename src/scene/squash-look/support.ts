import { farthest } from "../../geometry/points.ts";
import { quat, type ReadonlyVec3, vec3, type Vec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";

/** The greatest `direction · point` of any point of a shape. `direction` may have any length. */
export function supportOf(shape: Shape, direction: ReadonlyVec3): number {
  const [x, y, z] = direction;
  const level = Math.sqrt(x * x + z * z);
  switch (shape.type) {
    case "sphere":
      return shape.radius * vec3.length(direction);
    case "box":
      return vec3.dot(shape.size, [Math.abs(x), Math.abs(y), Math.abs(z)]) / 2;
    case "capsule":
      return shape.radius * vec3.length(direction) + (shape.height / 2) * Math.abs(y);
    case "cylinder":
      return shape.radius * level + (shape.height / 2) * Math.abs(y);
    case "cone":
      return Math.max((shape.height / 2) * y, shape.radius * level - (shape.height / 2) * y);
    case "hull":
      return farthest(shape.points, (point) => vec3.dot(point, direction)).distance;
    case "mesh":
      return farthest(shape.positions, (point) => vec3.dot(point, direction)).distance;
    case "compound":
      return shape.children.reduce((most, { shape, position, rotation }) => {
        const own = supportOf(shape, quat.rotate(quat.conjugate(rotation), direction));
        return Math.max(most, vec3.dot(position, direction) + own);
      }, -Infinity);
    case "plane":
    case "heightfield":
      return Infinity;
  }
}

/** The middle of a shape's box, which need not be near its origin. */
export function middleOf(shape: Shape): Vec3 {
  return [vec3.X, vec3.Y, vec3.Z].map(
    (axis) => (supportOf(shape, axis) - supportOf(shape, vec3.scale(axis, -1))) / 2,
  ) as Vec3;
}
