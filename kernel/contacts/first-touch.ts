// Continuous collision. A contact made where two fast shapes are now would be a wall in the wrong
// place, so they are advanced to where they first touch and the contact is made there.
import { Pose } from "../math/pose";
import { Quat } from "../math/quat";
import { greater, lesser, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Shape, ShapeType } from "../shapes/shape";
import { Body, Travel } from "../state/body";
import { state } from "../state/state";
import { MAX_ADVANCES, MODEST_TURN } from "../tuning";
import { collide } from "./collide";
import { Patch, Purpose } from "./patch";

/** A shape and its motion during the step, seen from the centre of the pair's body `b`. */
export class Mover {
  constructor(
    public shape: Ref<Shape>,
    public pose: Pose,
    public center: Vec3,
    public travel: Travel,
    public turn: Vec3,
  ) {}

  static of(body: Body, travel: Travel, origin: Vec3): Mover {
    const pose = new Pose(body.pose.position.sub(origin), body.pose.rotation);
    const turn = body.angularVelocity.scale(state.stepTime);
    return new Mover(body.shape, pose, body.center.sub(origin), travel, turn);
  }
  clone(): Mover {
    return new Mover(this.shape, this.pose, this.center, this.travel, this.turn);
  }
  centerAt(share: f32): Vec3 {
    return this.center.addScaled(this.travel.path, share);
  }
  poseAt(share: f32): Pose {
    const turn = Quat.turn(this.turn.scale(share));
    const arm = turn.rotate(this.pose.position.sub(this.center));
    return new Pose(this.centerAt(share).add(arm), turn.mul(this.pose.rotation));
  }
  /** How far a point of the body goes in a whole step, at the rate it has at `share`. */
  pathOf(point: Vec3, share: f32): Vec3 {
    return this.travel.path.add(this.turn.cross(point.sub(this.centerAt(share))));
  }
}

/**
 * Tells the patch which gaps matter: for a slow pair all within its margin, and for a fast one
 * those that the step can close. `fall` is how much further gravity may bring the shapes.
 */
export function aimPatch(a: Mover, b: Mover, fall: f32, patch: Patch): void {
  const isSlow = a.travel.relativeTo(b.travel) < 2 * patch.tolerance;
  patch.path = b.travel.path.sub(a.travel.path);
  patch.nearby = isSlow ? patch.margin : fall + 0.25 * patch.tolerance;
  patch.reach = a.travel.swing + b.travel.swing + fall + 0.05 * patch.tolerance;
}

/**
 * Fills the patch with the contact that matters in this step. Its distance and separations are
 * those at the start of the step.
 */
export function findFirstTouch(a: Mover, b: Mover, patch: Patch): void {
  patch.share = 0;
  patch.offset = a.center.negate();
  collide(a.shape, a.pose, b.shape, b.pose, patch);
  const distance = patch.distance;
  if (distance <= patch.nearby || patch.nearby == patch.margin) return;

  const path = patch.path;
  const target = patch.reach - a.travel.swing - b.travel.swing;
  const touching = target + 0.05 * patch.tolerance;
  // A gap to flat ground that only a modest turn can close is foreseen by each point's own speed.
  const isOnGround =
    a.travel.relativeTo(Travel.none()) == 0 &&
    a.shape.type >= ShapeType.Triangle &&
    b.turn.length() < MODEST_TURN;
  const needsTurn = -path.dot(patch.normal) < distance - target;
  if (needsTurn && patch.purpose == Purpose.Contact && isOnGround) {
    for (let i = patch.count - 1; i >= 0; i--) {
      const point = patch.points.at(i);
      const opening = b.pathOf(point.position, 0).sub(a.pathOf(point.position, 0));
      if (point.separation + opening.dot(patch.normal) > patch.tolerance + target)
        patch.swap(i, --patch.count);
    }
    // Any share above 0 keeps the manifold from being reused: it lacks the points that are not due.
    patch.share = TINY;
    return;
  }

  // Conservative advancement (Mirtich): no point closes faster than `closing`.
  let share: f32 = 0;
  for (let round = 0; round < MAX_ADVANCES && patch.distance > touching; round++) {
    const closing = a.travel.swing + b.travel.swing - path.dot(patch.normal);
    if (closing * (1 - share) <= patch.distance - target) {
      patch.count = 0;
      break;
    }
    share += (patch.distance - target) / closing;
    collide(a.shape, a.poseAt(share), b.shape, b.poseAt(share), patch);
  }

  for (let i = 0; i < patch.count; i++) {
    const point = patch.points.at(i);
    const opening = b.pathOf(point.position, share).sub(a.pathOf(point.position, share));
    const before = point.separation - share * opening.dot(patch.normal);
    point.separation = greater(before, lesser(point.separation, distance));
    point.position = point.position.sub(b.centerAt(share));
  }
  patch.distance = distance;
  patch.share = share;
  patch.offset = b.centerAt(share).sub(a.centerAt(share));
}
