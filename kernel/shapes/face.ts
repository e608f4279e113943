import { MAX_CORNERS } from "../contacts/patch";
import { Frame } from "../math/pose";
import { Vec3 } from "../math/vec3";
import { Shape, ShapeType } from "./shape";

/** A convex polygon, anticlockwise about its normal; or a segment; or a point. */
export class Face {
  normal: Vec3;
  count: i32;
  corners: Inline<Vec3, typeof MAX_CORNERS>;

  add(corner: Vec3): void {
    this.corners.put(this.count, corner);
    this.count++;
  }
  moveTo(frame: Frame): void {
    this.normal = frame.axes.apply(this.normal);
    for (let i = 0; i < this.count; i++) this.corners.put(i, frame.toWorld(this.corners.at(i)));
  }
}

/** The flat part of a shape that faces a direction most. For a rounded shape, that of its core. */
export function supportFace(shape: Shape, direction: Vec3, face: Face): void {
  face.count = 0;
  face.normal = direction;
  if (shape.type == ShapeType.Box) boxFace(shape.half, direction, face);
  else {
    face.add(shape.half);
    if (shape.half.y > 0) face.add(shape.half.negate());
  }
}

function boxFace(half: Vec3, direction: Vec3, face: Face): void {
  const axis = Vec3.axis(direction.abs().greatestAxis());
  const sign = copysign<f32>(1, direction.dot(axis));
  const center = axis.mul(half).scale(sign);
  const u = new Vec3(axis.z, axis.x, axis.y).mul(half).scale(sign);
  const v = new Vec3(axis.y, axis.z, axis.x).mul(half);
  face.normal = axis.scale(sign);
  face.corners.put(0, center.add(u).add(v));
  face.corners.put(1, center.sub(u).add(v));
  face.corners.put(2, center.sub(u).sub(v));
  face.corners.put(3, center.add(u).sub(v));
  face.count = 4;
}
