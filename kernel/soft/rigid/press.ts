// One contact between a point of a soft body and an obstacle, which may give way.
import { greater, lesser, square, TINY } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { scratch } from "../../state/scratch";
import { Point } from "../point";
import { borrow, isPinnedTo } from "./loans";
import { giveAlong, pushObstacle } from "./obstacle";
import { Meeting } from "./records";
import { MAX_LEVERAGE, RECOVERY } from "./tuning";

/** A particle, or a point of an edge or a triangle. Corners that it lacks repeat the last. */
export class Grip {
  corners: Inline<i32, 3>;
  shares: Vec3;
  /** Where friction left it, in the obstacle's axes, and in which substep. */
  hold: Vec3;
  heldAt: i32;

  start(a: i32, b: i32, c: i32): void {
    this.corners.put(0, a);
    this.corners.put(1, b);
    this.corners.put(2, c);
    this.shares = Vec3.axis(0);
    this.heldAt = -1;
  }
  of(points: Span<Point>, corner: i32): Point {
    return points.at(this.corners.at(corner));
  }
  blend(points: Span<Point>): Vec3 {
    return this.of(points, 0)
      .vector.scale(this.shares.x)
      .addScaled(this.of(points, 1).vector, this.shares.y)
      .addScaled(this.of(points, 2).vector, this.shares.z);
  }
}

/** Where a grip meets a surface. */
export class Touch {
  /** Out of the obstacle. */
  normal: Vec3;
  shares: Vec3;
  /** The gap at the start of the substep: along the normal, and the true one. */
  gap: f32;
  startGap: f32;
  radius: f32;
}

/** How much an overlap may shrink in a substep. */
export function recovery(): f32 {
  return RECOVERY * square(scratch.soft.substep);
}

/** Gives how deep the overlap was. */
export function press(meeting: Meeting, grip: Grip, touch: Touch): f32 {
  const obstacle = meeting.obstacle;
  const points = meeting.soft.points;
  const starts = meeting.soft.starts;
  const normal = touch.normal;
  // What other constraints did after the last substep's friction counts as slip, or loads would creep.
  const slip = obstacle.glide.negate();
  if (grip.heldAt == scratch.softRigid.substep - 1) {
    const held = meeting.center.add(obstacle.rotation.rotate(grip.hold));
    slip.copy(slip.add(grip.blend(starts).sub(held)));
  }
  grip.shares = touch.shares;
  const arm = grip.blend(starts).sub(meeting.center);
  const path = Vec3.zero();
  findPath(meeting, grip, arm, path);
  const depth = lesser(0, touch.startGap + recovery()) - touch.gap - path.dot(normal);
  if (!(depth > 0) || isExempt(meeting, grip, touch)) return 0;

  const weights = new Vec3(
    grip.of(points, 0).weight,
    grip.of(points, 1).weight,
    grip.of(points, 2).weight,
  ).mul(grip.shares);
  const most = greater(weights.x, greater(weights.y, weights.z));
  const give = greater(weights.dot(grip.shares), most / MAX_LEVERAGE);
  const normalGive = give + giveAlong(obstacle, arm, normal);
  if (normalGive < TINY) return 0;
  const push = depth / normalGive;
  shove(meeting, grip, arm, normal.scale(push));

  findPath(meeting, grip, arm, path);
  slip.copy(slip.add(path).reject(normal));
  const along = slip.normalize();
  const drag = slip.length() / (give + giveAlong(obstacle, arm, along) + TINY);
  shove(meeting, grip, arm, along.scale(-lesser(drag, meeting.friction * push)));

  findPath(meeting, grip, arm, path);
  grip.hold = obstacle.rotation.unrotate(arm.add(path));
  grip.heldAt = scratch.softRigid.substep;
  if (obstacle.isDynamic) borrowFor(meeting, grip);
  return depth;
}

export function borrowFor(meeting: Meeting, grip: Grip): void {
  for (let i = 0; i < 3; i++) borrow(meeting, grip.corners.at(i));
}

/** Its move in this substep, as the obstacle sees it. Each corner's is taken first, for precision. */
function findPath(meeting: Meeting, grip: Grip, arm: Vec3, path: Vec3): void {
  const soft = meeting.soft;
  path.copy(meeting.obstacle.moveAt(arm).negate());
  for (let i = 0; i < 3; i++) {
    const move = grip.of(soft.points, i).vector.sub(grip.of(soft.starts, i).vector);
    path.copy(path.addScaled(move, grip.shares.component(i)));
  }
}

/** A contact would fight for ever with a pin that holds the point in the obstacle. */
function isExempt(meeting: Meeting, grip: Grip, touch: Touch): bool {
  const isDynamic = meeting.obstacle.isDynamic != 0;
  if (isDynamic && !meeting.hasPins) return false;
  if (isDynamic && touch.startGap < -2 * touch.radius) return true;
  let pinned: f32 = 0;
  for (let i = 0; i < 3; i++) {
    const isPinned = isDynamic
      ? isPinnedTo(meeting, grip.corners.at(i))
      : grip.of(meeting.soft.points, i).weight == 0;
    if (isPinned) pinned += grip.shares.component(i);
  }
  return pinned > 1 - 1 / MAX_LEVERAGE;
}

function shove(meeting: Meeting, grip: Grip, arm: Vec3, push: Vec3): void {
  for (let i = 0; i < 3; i++) {
    const point = grip.of(meeting.soft.points, i);
    point.vector = point.vector.addScaled(push, point.weight * grip.shares.component(i));
  }
  if (meeting.obstacle.isDynamic) pushObstacle(meeting, arm, push.negate());
}
