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
  /** From the obstacle's centre to where it is pushed. */
  arm: Vec3;
  /** Where friction left it, in the obstacle's axes, and in which substep. */
  hold: Vec3;
  heldAt: i32;
  /** The normal then, and the friction that it left unused. */
  normal: Vec3;
  spare: f32;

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
  /** How far the point goes before it touches, which for a fast one may be many times the obstacle's size. */
  lead: Vec3;
  /** The gap at the start of the substep: along the normal, and the true one. */
  gap: f32;
  startGap: f32;
  radius: f32;
}

/** How much an overlap may shrink in a substep.  */
export function recovery(): f32 {
  return RECOVERY * square(scratch.soft.substep);
}

/** Gives how deep the overlap was. */
export function press(meeting: Meeting, grip: Grip, touch: Touch): f32 {
  const obstacle = meeting.obstacle;
  const starts = meeting.soft.starts;
  const normal = touch.normal;
  // What other constraints did after the last substep's friction counts as slip, or loads would creep.
  const slip = obstacle.glide.negate();
  const isHeld = grip.heldAt == scratch.soft.substepNumber - 1;
  if (isHeld) slip.copy(slip.add(driftOf(meeting, grip)));
  const shares = grip.shares.clone();
  grip.shares = touch.shares;
  const arm = grip.blend(starts).sub(meeting.center).add(touch.lead);
  const path = Vec3.zero();
  findPath(meeting, grip, arm, path);
  // What a blow has left of an overlap must go as fast as the blow goes on.
  const mended = recovery() + obstacle.move.now.length();
  const depth = lesser(0, touch.startGap + mended) - touch.gap - path.dot(normal);
  // A contact that only rattles keeps its hold, or a load would walk.
  if (isHeld && depth <= 0 && depth > -recovery()) {
    grip.heldAt++;
    grip.shares = shares;
    grip.spare = 0;
  }
  if (!(depth > 0) || isExempt(meeting, grip, touch)) return 0;

  const give = giveOf(meeting, grip, arm, normal);
  if (give < TINY) return 0;
  const push = depth / give;
  shove(meeting, grip, arm, normal.scale(push));
  grip.normal = normal;
  grip.arm = arm;
  grip.spare = meeting.friction * push;
  rub(meeting, grip, slip);
  if (obstacle.isDynamic) borrowFor(meeting, grip);
  return depth;
}

/**
 * Each contact moves the body under the earlier ones. Grips are forgotten after the last substep,
 * so they take that slip back first.
 */
export function regrip(meeting: Meeting, grip: Grip): void {
  if (grip.heldAt == scratch.soft.substepNumber && grip.spare > 0)
    rub(meeting, grip, driftOf(meeting, grip));
}

/** From where friction left it to where it began this substep. */
function driftOf(meeting: Meeting, grip: Grip): Vec3 {
  const held = meeting.center.add(meeting.obstacle.rotation.rotate(grip.hold));
  return grip.blend(meeting.soft.starts).sub(held);
}

/** Friction against this substep's slip, and `drift` more. */
function rub(meeting: Meeting, grip: Grip, drift: Vec3): void {
  const arm = grip.arm;
  const path = Vec3.zero();
  findPath(meeting, grip, arm, path);
  const slip = path.add(drift).reject(grip.normal);
  const along = slip.normalize();
  const push = lesser(slip.length() / (giveOf(meeting, grip, arm, along) + TINY), grip.spare);
  shove(meeting, grip, arm, along.scale(-push));
  findPath(meeting, grip, arm, path);
  grip.spare -= push;
  grip.hold = meeting.obstacle.rotation.unrotate(
    grip.blend(meeting.soft.starts).sub(meeting.center).add(path),
  );
  grip.heldAt = scratch.soft.substepNumber;
}

/** The inverse mass of both sides. */
function giveOf(meeting: Meeting, grip: Grip, arm: Vec3, direction: Vec3): f32 {
  const points = meeting.soft.points;
  const weights = new Vec3(
    grip.of(points, 0).weight,
    grip.of(points, 1).weight,
    grip.of(points, 2).weight,
  ).mul(grip.shares);
  const most = greater(weights.x, greater(weights.y, weights.z));
  const own = greater(weights.dot(grip.shares), most / MAX_LEVERAGE);
  return meeting.obstacle.isDynamic ? own + giveAlong(meeting.obstacle, arm, direction) : own;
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
