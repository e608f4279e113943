import { Bounds } from "../math/bounds";
import { Frame, Pose } from "../math/pose";
import { Vec3 } from "../math/vec3";

/** A pair is tested in the frame of whichever shape comes later here. */
export enum ShapeType {
  Sphere,
  Capsule,
  Box,
  Plane,
}

/** How far a plane's broad-phase box reaches. */
const PLANE_EXTENT: f32 = 1e9;

/** Never changes once JavaScript has written it. Bodies share it. */
export class Shape {
  type: ShapeType;
  radius: f32;
  /** Half the extents of a box. For a shape about the Y axis, `half.y` is half its height. */
  half: Vec3;
  /** The radius of a ball that fits inside: the scale of the shape's tolerances. */
  innerRadius: f32;
}

export function shapeBounds(shape: Shape, pose: Pose, result: Bounds): void {
  const frame = pose.frame();
  if (shape.type == ShapeType.Plane) {
    result.copy(planeBounds(frame));
    return;
  }
  const half = frame.axes.abs().apply(shape.half);
  result.copy(Bounds.around(frame.origin, half).grow(shape.radius));
}

/** Endless, except on the side that an upright or level plane faces. */
function planeBounds(frame: Frame): Bounds {
  const normal = frame.axes.y;
  const axis = Vec3.axis(normal.abs().greatestAxis());
  const bounds = Bounds.around(Vec3.zero(), Vec3.splat(PLANE_EXTENT));
  if (normal.reject(axis).lengthSquared() == 0) {
    const side = normal.dot(axis) > 0 ? bounds.high : bounds.low;
    side.copy(side.reject(axis).addScaled(axis, frame.origin.dot(axis)));
  }
  return bounds;
}
