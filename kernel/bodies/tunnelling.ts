// The last guard against tunnelling. Contacts cover the motion that was foreseen; a body that is
// struck during the step can still be driven through a wall. So if the middle of a shape has
// crossed a surface, the body is taken back to just before it, and the next step makes the contact.
import { BoxSearch } from "../broadphase/box-search";
import { Tree } from "../broadphase/tree";
import { mayCollide } from "../contacts/pairs";
import { areJoined } from "../joints/edit";
import { Bounds } from "../math/bounds";
import { Pose } from "../math/pose";
import { greater, HUGE, lesser, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { Ray } from "../queries/ray";
import { castRay } from "../queries/ray-shape";
import { Shape, ShapeType } from "../shapes/shape";
import { state } from "../state/state";

/** True if the body was moved. It reads only the bodies in `tree`. */
export function undoTunnelling(id: i32, tree: Tree): bool {
  const shape = state.bodies.at(id).shape;
  if (shape.type != ShapeType.Compound) return undoForPart(id, shape, shape.center, tree);
  let moved: bool = false;
  for (let i = 0; i < shape.count; i++) {
    const child = shape.children.at(i);
    moved = undoForPart(id, child.shape, child.pose.toWorld(child.shape.center), tree) || moved;
  }
  return moved;
}

function undoForPart(id: i32, part: Shape, localCenter: Vec3, tree: Tree): bool {
  const body = state.bodies.at(id);
  const start = body.previousPose().toWorld(localCenter);
  const search = new BoxSearch(
    tree,
    new Bounds(start, start).including(body.pose.toWorld(localCenter)),
  );
  const end = body.pose.toWorld(localCenter);
  const back = Vec3.zero();
  // The earliest crossing wins, and then the lowest index, whatever the tree's shape.
  let earliest = HUGE;
  let first = NONE;
  for (;;) {
    const otherId = search.next();
    if (otherId == NONE) break;
    const other = state.bodies.at(otherId);
    if (otherId == id || other.isSensor || !mayCollide(id, otherId)) continue;
    // Where the path would have begun, had the other body been where it is now all along.
    const from = other.pose.toWorld(other.previousPose().toLocal(start));
    const length = end.sub(from).length();
    const ray = new Ray(from, end.sub(from).scale(1 / (length + TINY)), length, 1);
    if (length == 0 || !castRay(other.shape, other.pose, ray) || areJoined(id, otherId)) continue;

    const share = ray.distance / length;
    if (share > earliest || (share == earliest && otherId > first)) continue;
    earliest = share;
    first = otherId;
    const clearance: f32 = (0.5 * part.innerRadius) / greater(-ray.direction.dot(ray.normal), TINY);
    back.copy(ray.at(ray.distance - lesser(clearance, ray.distance)).sub(end));
  }
  if (first == NONE) return false;
  body.center = body.center.add(back);
  body.pose = new Pose(body.pose.position.add(back), body.pose.rotation);
  // Its manifolds no longer know where it is.
  state.proxies.at(id).last.swing = HUGE;
  return true;
}
