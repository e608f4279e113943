import { LANES } from "../math/float-wide";
import { HUGE } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { triangleNormal } from "./composite";
import { support } from "./support";
import { MAX_CORNERS } from "../contacts/patch";
import { Frame } from "../math/pose";
import { Vec3 } from "../math/vec3";
import { Shape, ShapeType } from "./shape";

/** Two such faces, clipped, fit in a `Face`. */
export const MAX_FACE_CORNERS = 16;
const RIM_CORNERS = 12;
const RIM_COSINE: f32 = 0.8660254;
const RIM_SINE: f32 = 0.5;
/** Against a face's alignment, for each inner radius that its plane misses the vertex by. */
const OFF_VERTEX_PENALTY: f32 = 20;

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
  else if (shape.type == ShapeType.Hull) hullFace(shape, direction, face);
  else if (shape.type == ShapeType.Triangle) {
    const isFront = direction.dot(triangleNormal(shape)) >= 0;
    face.normal = triangleNormal(shape).scale(isFront ? 1 : -1);
    for (let i = 0; i < 3; i++) face.add(shape.corner(isFront ? i : 2 - i));
  } else if (shape.type > ShapeType.Capsule) roundFace(shape, direction, face);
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

/** Of the faces that meet at the farthest vertex, the one that faces the direction most. */
function hullFace(shape: Shape, direction: Vec3, face: Face): void {
  const hull = shape.hull;
  const vertex = Vec3Wide.splat(support(shape, direction));
  let best = 0;
  let most = -HUGE;
  for (let i = 0; i < hull.planeBlocks; i++) {
    const planes = hull.planes.at(i);
    const drop = planes.w.sub(planes.vector.dot(vertex)).times(1 / shape.innerRadius);
    const scores = planes.vector.dot(Vec3Wide.splat(direction)).sub(drop.times(OFF_VERTEX_PENALTY));
    if (scores.greatest() <= most) continue;
    most = scores.greatest();
    best = i * LANES + scores.greatestLane();
  }
  face.normal = hull.planes.at(best / LANES).vector.lane(best % LANES);
  const first = hull.faces.at(best).firstCorner;
  for (let i = 0; i < hull.faces.at(best).count; i++) face.add(shape.points.at(first + i));
}

/** A cylinder's or cone's straight side, or a polygon in its rim that has the lowest point. */
function roundFace(shape: Shape, direction: Vec3, face: Face): void {
  const half = shape.half;
  const isCone = shape.type == ShapeType.Cone;
  const outward = new Vec3(direction.x, 0, direction.z);
  const tilt = outward.length();
  // A rim that lies flat has no lowest point, so its polygon stays fixed to the body.
  const spoke = new Vec3(half.x, 0, 0);
  if (tilt > 1e-4) spoke.copy(outward.scale(half.x / tilt));
  const end: f32 = isCone ? -1 : copysign<f32>(1, direction.y);
  const sideNormal = new Vec3(2 * half.y, isCone ? half.x : 0, 0).normalize();
  const center = new Vec3(0, end * half.y, 0);

  if (sideNormal.x * tilt + sideNormal.y * direction.y > end * direction.y) {
    face.add(center.add(spoke));
    face.add(spoke.scale(isCone ? 0 : 1).sub(center));
    return;
  }
  face.normal = new Vec3(0, end, 0);
  for (let i = 0; i < RIM_CORNERS; i++) {
    face.add(center.add(spoke));
    spoke.copy(spoke.scale(RIM_COSINE).addScaled(face.normal.cross(spoke), RIM_SINE));
  }
}
