import { Frame } from "../math/pose";
import { HUGE, lesser } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Face, supportFace } from "../shapes/face";
import { Shape } from "../shapes/shape";
import { Patch } from "./patch";

/** The half-space y < 0 against any convex shape. */
export function collidePlane(shape: Shape, frame: Frame, patch: Patch): void {
  const up = Vec3.axis(1);
  const face = new Face();
  supportFace(shape, frame.axes.applyTransposed(up).negate(), face);
  patch.begin(up, HUGE);
  for (let i = 0; i < face.count; i++) {
    const point = frame.toWorld(face.corners.at(i)).addScaled(up, -shape.radius);
    patch.distance = lesser(patch.distance, point.y);
    patch.add(point, point.y);
  }
}
