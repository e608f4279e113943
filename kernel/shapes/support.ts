import { FloatWide } from "../math/float-wide";
import { Frame } from "../math/pose";
import { HUGE } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { Hull, Shape, ShapeType } from "./shape";

/** The point of a convex shape's core that lies farthest in a direction. */
export function support(shape: Shape, direction: Vec3): Vec3 {
  const half = shape.half;
  const point = half.withSignsOf(direction);
  if (shape.type == ShapeType.Hull) point.copy(hullSupport(shape.hull, direction));
  else if (shape.type == ShapeType.Triangle) {
    const first = shape.corner(0).dot(direction);
    const heights = new Vec3(first, shape.corner(1).dot(direction), shape.corner(2).dot(direction));
    point.copy(shape.corner(heights.greatestAxis()));
  } else if (shape.hasRim) {
    const rim = new Vec3(direction.x, 0, direction.z).normalize().scale(half.x);
    point.copy(new Vec3(rim.x, point.y, rim.z));
    if (shape.type == ShapeType.Cone) {
      point.y = -half.y;
      if (direction.y * half.y > point.dot(direction)) point.copy(new Vec3(0, half.y, 0));
    }
  }
  return point;
}

/** The same for a shape that `frame` places, with the direction and the point outside it. */
export function supportIn(shape: Shape, frame: Frame, direction: Vec3): Vec3 {
  return frame.toWorld(support(shape, frame.axes.applyTransposed(direction)));
}

function hullSupport(hull: Hull, direction: Vec3): Vec3 {
  const along = Vec3Wide.splat(direction);
  const best = FloatWide.splat(-HUGE);
  const blocks = FloatWide.zero();
  for (let i = 0; i < hull.vertexBlocks; i++) {
    const heights = hull.vertices.at(i).dot(along);
    blocks.copy(heights.above(best).choose(FloatWide.splat(f32(i)), blocks));
    best.copy(best.max(heights));
  }
  const lane = best.greatestLane();
  return hull.vertices.at(i32(blocks.lane(lane))).lane(lane);
}
