import { Frame, Pose } from "../math/pose";
import { Shape, ShapeType } from "../shapes/shape";
import { collideBoxCapsule, collideBoxSphere } from "./collide-box-round";
import { collideBoxes } from "./collide-boxes";
import { collidePlane } from "./collide-plane";
import { collideCapsules, collideCapsuleSphere } from "./collide-round";
import { Patch, reducePatch } from "./patch";

/** Fills the patch for two convex shapes, in the frame that their poses are given in. */
export function collide(a: Shape, poseA: Pose, b: Shape, poseB: Pose, patch: Patch): void {
  const swapped = b.type > a.type;
  const first = swapped ? poseB : poseA;
  const frame = first.relative(swapped ? poseA : poseB).frame();
  collideInOrder(swapped ? b : a, swapped ? a : b, frame, patch);
  reducePatch(patch);

  patch.normal = first.rotation.rotate(patch.normal).scale(swapped ? -1 : 1);
  for (let i = 0; i < patch.count; i++) {
    const point = patch.points.at(i);
    point.position = first.toWorld(point.position);
  }
}

function collideInOrder(a: Shape, b: Shape, frame: Frame, patch: Patch): void {
  if (a.type == ShapeType.Plane) collidePlane(b, frame, patch);
  else if (a.type == ShapeType.Box) {
    if (b.type == ShapeType.Box) collideBoxes(a, b, frame, patch);
    else if (b.type == ShapeType.Capsule) collideBoxCapsule(a, b, frame, patch);
    else collideBoxSphere(a, b, frame.origin, patch);
  } else if (b.type == ShapeType.Capsule) collideCapsules(a, b, frame, patch);
  else collideCapsuleSphere(a, b, frame.origin, patch);
}
