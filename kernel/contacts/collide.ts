import { Frame, Pose } from "../math/pose";
import { Shape, ShapeType } from "../shapes/shape";
import { collideBoxCapsule, collideBoxSphere } from "./collide-box-round";
import { collideBoxes } from "./collide-boxes";
import { collideConvex } from "./collide-convex";
import { collidePlane } from "./collide-plane";
import { collideCapsules, collideCapsuleSphere } from "./collide-round";
import { collideTriangle } from "./collide-triangle";
import { Patch, reducePatch } from "./patch";

/**
 * Fills the patch for two convex shapes, in the frame that their poses are given in. Going in,
 * its normal is a guess or zero.
 */
export function collide(a: Shape, poseA: Pose, b: Shape, poseB: Pose, patch: Patch): void {
  const swapped = b.type > a.type;
  const sign: f32 = swapped ? -1 : 1;
  const first = swapped ? poseB : poseA;
  const frame = first.relative(swapped ? poseA : poseB).frame();
  patch.normal = first.rotation.unrotate(patch.normal).scale(sign);
  const path = patch.path.clone();
  patch.path = first.rotation.unrotate(path).scale(sign);
  collideInOrder(swapped ? b : a, swapped ? a : b, frame, patch);
  patch.path = path;
  reducePatch(patch);

  patch.normal = first.rotation.rotate(patch.normal).scale(sign);
  for (let i = 0; i < patch.count; i++) {
    const point = patch.points.at(i);
    point.position = first.toWorld(point.position);
  }
}

function collideInOrder(a: Shape, b: Shape, frame: Frame, patch: Patch): void {
  const isBox = a.type == ShapeType.Box;
  if (a.type == ShapeType.Plane) collidePlane(b, frame, patch);
  else if (a.type == ShapeType.Triangle) collideTriangle(a, b, frame, patch);
  else if (isBox && b.type == ShapeType.Box) collideBoxes(a, b, frame, patch);
  else if (isBox && b.type == ShapeType.Capsule) collideBoxCapsule(a, b, frame, patch);
  else if (isBox && b.type == ShapeType.Sphere) collideBoxSphere(a, b, frame.origin, patch);
  else if (a.type > ShapeType.Capsule) collideConvex(a, b, frame, patch);
  else if (b.type == ShapeType.Capsule) collideCapsules(a, b, frame, patch);
  else collideCapsuleSphere(a, b, frame.origin, patch);
}
