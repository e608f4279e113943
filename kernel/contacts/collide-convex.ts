// Any two convex shapes: find the normal, then clip the faces that meet along it.
import { Frame } from "../math/pose";
import { clamp, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Face, supportFace } from "../shapes/face";
import { Shape, ShapeType } from "../shapes/shape";
import { support, supportIn } from "../shapes/support";
import { clipFaces } from "./clip";
import { Patch } from "./patch";
import { findSeparation, Separation } from "./separation";

/** A face within 2.5° of the normal is tried as the normal itself, which is free of GJK's error. */
const SNAP_COSINE: f32 = 0.999;
/** A face that slopes more than this is only met at its edge. */
const MIN_FACE_COSINE: f32 = 0.5;
const PARALLEL_COSINE: f32 = 0.99;

/** `a` is not rounded. The patch's normal is a guess, or zero. */
export function collideConvex(a: Shape, b: Shape, frame: Frame, patch: Patch): void {
  const separation = new Separation();
  separation.normal = patch.normal;
  if (a.type != ShapeType.Box || !restsOnBoxFace(a, b, frame, separation)) {
    findSeparation(a, b, frame, patch, separation);
  }
  if (patch.begin(separation.normal, separation.distance - b.radius)) {
    addContactPoints(a, b, frame, patch);
    patch.addClosest(separation.witness.addScaled(patch.normal, -b.radius));
  }
}

/** The commonest case, and on a large floor the least accurate for GJK. */
function restsOnBoxFace(box: Shape, b: Shape, frame: Frame, result: Separation): bool {
  const center = frame.toWorld(b.center);
  const axis = Vec3.axis(center.abs().sub(box.half).greatestAxis());
  const normal = axis.withSignsOf(center);
  const lowest = supportIn(b, frame, normal.negate());
  const distance = lowest.dot(normal) - box.half.dot(axis);
  const beyond = lowest.abs().sub(box.half).reject(axis).addScaled(axis, -1e30);
  const inset = -beyond.component(beyond.greatestAxis());
  if (inset < 0 || (distance < -0.1 * b.innerRadius && inset < b.half.length() * 2 - distance))
    return false;
  result.normal = normal;
  result.distance = distance;
  result.witness = lowest;
  return true;
}

/** Adds the points at which the faces that meet along the patch's normal overlap. */
export function addContactPoints(a: Shape, b: Shape, frame: Frame, patch: Patch): void {
  if (b.type == ShapeType.Sphere) return;
  const first = new Face();
  const second = new Face();
  supportFace(a, patch.normal, first);
  supportFace(b, frame.axes.applyTransposed(patch.normal).negate(), second);
  second.moveTo(frame);
  const alignA: f32 = first.count > 2 ? abs(first.normal.dot(patch.normal)) : 0;
  const alignB: f32 = second.count > 2 ? abs(second.normal.dot(patch.normal)) : 0;
  const fromB = alignB > alignA + 1e-4;
  const align = fromB ? alignB : alignA;

  if (align > SNAP_COSINE && align < 1) {
    const flat = (fromB ? second : first).normal;
    const normal = flat.scale(copysign<f32>(1, flat.dot(patch.normal)));
    const gap = supportIn(b, frame, normal.negate()).sub(support(a, normal)).dot(normal) - b.radius;
    if (gap > patch.distance - 0.01 * patch.tolerance) patch.begin(normal, gap);
  }
  if (align > MIN_FACE_COSINE) {
    if (fromB) clipFaces(second, first, 0, patch);
    else clipFaces(first, second, b.radius, patch);
  } else if (first.count == 2 && second.count == 2) addSideBySide(first, second, b.radius, patch);
}

/** Two straight sides, such as those of logs, that lie along each other. */
function addSideBySide(first: Face, second: Face, radius: f32, patch: Patch): void {
  const start = first.corners.at(0);
  const along = first.corners.at(1).sub(start);
  const path = second.corners.at(1).sub(second.corners.at(0));
  if (abs(along.normalize().dot(path.normalize())) < PARALLEL_COSINE) return;
  for (let end = 0; end < 2; end++) {
    const share =
      first.corners.at(end).sub(second.corners.at(0)).dot(along) / (path.dot(along) + TINY);
    const point = second.corners.at(0).addScaled(path, clamp(share, 0, 1));
    const between = point.sub(start).reject(along.normalize());
    const gap = between.dot(patch.normal);
    const aside = between.addScaled(patch.normal, -gap).length();
    if (aside < 4 * patch.tolerance)
      patch.add(point.addScaled(patch.normal, -radius), gap - radius);
  }
}
