// A rigid body as the soft substeps see it. The rigid solve has already moved it, under the force
// that it was told to expect. It retraces that path, plus the effect of the difference between
// that force and the one that it really meets.
import { wakeBody } from "../../bodies/sleep";
import { foresee } from "../../broadphase/proxies";
import { FloatWide } from "../../math/float-wide";
import { Mat3 } from "../../math/mat3";
import { Quat } from "../../math/quat";
import { clear, HUGE, square, TINY } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { whitenFreeTurns, Whitening } from "../../solver/load-bodies";
import { Body } from "../../state/body";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { MAX_SPEED, MAX_SPIN } from "../../tuning";
import { Range } from "../records";
import { Meeting } from "./records";

/** A move or a turn during the step. After a share s of it, whole · s + bow · (s² − s) is done. */
export class Course {
  whole: Vec3;
  bow: Vec3;
  /** The expected force or torque. */
  expected: Vec3;
  /** What the soft bodies have added to each substep's share. */
  drift: Vec3;
  /** All of this substep's. */
  now: Vec3;
  /** The same, as the contacts left it. */
  solved: Vec3;

  doneBy(share: f32): Vec3 {
    return this.whole.scale(share).addScaled(this.bow, share * share - share);
  }
  /** What comes after the contacts keeps all its speed, but must not carry the body through them. */
  limitOvershoot(most: f32): void {
    this.now = this.solved.add(this.now.sub(this.solved).clampLength(most));
  }
  add(change: Vec3): void {
    this.drift = this.drift.add(change);
    this.now = this.now.add(change);
  }
}

export class Obstacle {
  id: i32;
  isDynamic: i32;
  firstMeeting: i32;
  /** At the start of the substep: its centre, from where the rigid solve left it, and its rotation. */
  offset: Vec3;
  rotation: Quat;
  move: Course;
  turn: Course;
  /** How far its surface runs in a substep, as a conveyor's does. */
  glide: Vec3;
  /** What it seems to weigh, and where that is centred, from its own centre. */
  mass: f32;
  pivot: Vec3;
  riders: Range;
  /** The share of a change of force that the next rigid solve is told of. */
  trust: f32;
  inverseMass: Vec3;
  inverseInertia: Mat3;
  /** The normal of the ground, along which it does not give, or zero. */
  footing: Vec3;
  hasSoughtFooting: i32;
  /** The sum of its inverse masses at the particles that it lends to. */
  loanGive: f32;
  isPushed: i32;

  get body(): Body {
    return state.bodies.at(this.id);
  }
  moveAt(arm: Vec3): Vec3 {
    return this.move.now.add(this.turn.now.cross(arm));
  }
  /** What a ball's spin does not move. Far from a small one, its turn would be no straight line. */
  get shapeTurn(): Vec3 {
    return this.turn.now.scale(f32(this.body.turnRadius > 0));
  }
  shapeMoveAt(arm: Vec3): Vec3 {
    return this.move.now.add(this.shapeTurn.cross(arm));
  }
}

function shiftBy(obstacle: Obstacle, push: Vec3): Vec3 {
  return push.reject(obstacle.footing).mul(obstacle.inverseMass);
}

/** The inverse mass at a point, along a unit vector. */
export function giveAlong(obstacle: Obstacle, arm: Vec3, direction: Vec3): f32 {
  const lever = arm.sub(obstacle.pivot).cross(direction);
  const turning = obstacle.inverseInertia.apply(lever).dot(lever);
  return shiftBy(obstacle, direction).dot(direction) + turning;
}

/** `push` is an impulse times the substep. */
export function pushObstacle(meeting: Meeting, arm: Vec3, push: Vec3): void {
  twistObstacle(meeting, push, arm.cross(push));
}

/** With any twist about its centre. */
export function twistObstacle(meeting: Meeting, push: Vec3, twist: Vec3): void {
  meeting.push = meeting.push.add(push);
  meeting.twist = meeting.twist.add(twist);
  meeting.isTouching = 1;
  deflect(meeting.obstacle, push, twist);
}

function deflect(obstacle: Obstacle, push: Vec3, twist: Vec3): void {
  const turn = obstacle.inverseInertia.apply(twist.sub(obstacle.pivot.cross(push)));
  obstacle.move.add(shiftBy(obstacle, push).sub(turn.cross(obstacle.pivot)));
  obstacle.turn.add(turn);
}

/** The index of a body's obstacle, which is made if need be. */
export function obstacleOf(id: i32): i32 {
  const all = scratch.softRigid;
  if (all.obstacleSlots.at(id) != 0) return all.obstacleSlots.at(id) - 1;
  const index = all.obstacles.extend();
  all.obstacleSlots.put(id, index + 1);
  const obstacle = all.obstacles.at(index);
  const body = state.bodies.at(id);
  clear(obstacle);
  obstacle.id = id;
  obstacle.firstMeeting = NONE;
  obstacle.mass = body.mass;
  obstacle.trust = 1;
  obstacle.move.whole = body.center.sub(body.previousCenter);
  const turn = body.pose.rotation.mul(body.previousRotation.inverse());
  const sine = turn.vector.length();
  // Rounding must not make a body that is still seem to turn.
  if (sine > 1e-6) {
    const half = FloatWide.splat(sine).atan2(FloatWide.splat(turn.w)).greatest();
    obstacle.turn.whole = turn.vector.scale((2 * half) / (sine + TINY));
  }
  if (body.isDynamic) {
    obstacle.isDynamic = 1;
    obstacle.inverseMass = body.freeAxes.scale(1 / body.mass);
    const free = new Whitening();
    whitenFreeTurns(body, free);
    obstacle.inverseInertia = free.unwhiten.mul(free.unwhiten.transpose());
    obstacle.move.bow = body.velocity.scale(state.stepTime).sub(obstacle.move.whole);
    obstacle.turn.bow = body.angularVelocity.scale(state.stepTime).sub(obstacle.turn.whole);
  }
  const share = f32(scratch.soft.substepNumber - 1) / f32(scratch.soft.substeps);
  obstacle.offset = obstacle.move.doneBy(share).sub(obstacle.move.whole);
  obstacle.rotation = body.previousRotation.blend(body.pose.rotation, share);
  aimObstacle(obstacle);
  return index;
}

/** Finds its motion in this substep, but for the soft bodies' pushes. */
export function aimObstacle(obstacle: Obstacle): void {
  aimCourse(obstacle.move);
  aimCourse(obstacle.turn);
  const surface = obstacle.body.surfaceVelocity;
  obstacle.glide = obstacle.rotation.rotate(surface.scale(scratch.soft.substep));
}

function aimCourse(course: Course): void {
  const count = f32(scratch.soft.substeps);
  const bowShare: f32 = (2 * f32(scratch.soft.substepNumber) - 1 - count) / square(count);
  course.now = course.drift.addScaled(course.whole, 1 / count).addScaled(course.bow, bowShare);
}

/**
 * The substeps' velocities lag half of one behind, and the rigid solve's do not. So a change of the
 * expected force needs half a substep of it, or it would feed every oscillation.
 */
export function expectNext(obstacle: Obstacle, force: Vec3, torque: Vec3): void {
  const scale: f32 = 0.5 * square(scratch.soft.substep);
  deflect(obstacle, force.scale(scale), torque.scale(scale));
}

/** Takes this substep's share of the expected force off again. */
export function withdrawExpected(obstacle: Obstacle): void {
  const scale = -square(scratch.soft.substep);
  deflect(obstacle, obstacle.move.expected.scale(scale), obstacle.turn.expected.scale(scale));
}

export function advanceObstacle(obstacle: Obstacle, overshoot: f32): void {
  if (obstacle.isDynamic) {
    obstacle.move.limitOvershoot(overshoot);
    obstacle.turn.limitOvershoot(overshoot / obstacle.body.outerRadius);
  }
  obstacle.offset = obstacle.offset.add(obstacle.move.now);
  if (obstacle.turn.now.lengthSquared() == 0) return;
  obstacle.rotation = Quat.turn(obstacle.turn.now).mul(obstacle.rotation).normalize();
}

/** Gives a dynamic body and its riders what the soft bodies did to it. */
export function storeObstacle(obstacle: Obstacle): void {
  const all = scratch.softRigid;
  all.obstacleSlots.put(obstacle.id, 0);
  const sum = obstacle.offset.lengthSquared() + obstacle.rotation.w;
  if (!obstacle.isPushed || !isFinite(sum)) return;
  expectNext(obstacle, obstacle.move.expected.negate(), obstacle.turn.expected.negate());
  const center = obstacle.body.center.clone();
  const turn = obstacle.rotation.mul(obstacle.body.pose.rotation.inverse());
  const velocity = obstacle.move.drift.scale(1 / scratch.soft.substep);
  const spin = obstacle.turn.drift.scale(1 / scratch.soft.substep);
  for (let i = -1; i < obstacle.riders.count; i++) {
    const id = i < 0 ? obstacle.id : all.riders.at(obstacle.riders.first + i);
    const body = state.bodies.at(id);
    const proxy = state.proxies.at(id);
    const arm = body.center.sub(center);
    wakeBody(id);
    body.moveCenter(
      body.center.add(obstacle.offset.add(turn.rotate(arm).sub(arm))),
      turn.mul(body.pose.rotation).normalize(),
    );
    body.velocity = body.velocity.add(velocity).add(spin.cross(arm)).clampLength(MAX_SPEED);
    body.angularVelocity = body.angularVelocity.add(spin).clampLength(MAX_SPIN);
    // Its manifolds no longer know where it is.
    proxy.last.swing = HUGE;
    foresee(body, proxy);
  }
}
