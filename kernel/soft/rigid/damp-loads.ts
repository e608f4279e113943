// Threads that rub take up a load's swinging and bouncing, which the cloth's own mass could not.
import { clamp, lesser, square, TINY } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { SoftBody, SoftPin } from "../records";
import { sweepingForce } from "./loads";
import { pushObstacle, twistObstacle } from "./obstacle";
import { Meeting } from "./records";
import {
  LOAD_DAMPING,
  MOST_DAMPING_SHARE,
  RUBBING_RATE,
  RUBBING_SHARE,
  USUAL_GRAVITY,
} from "./tuning";

/** The mean of its pins' moves in this substep. */
export function pinsMove(soft: SoftBody): Vec3 {
  const pins = soft.pins.of<SoftPin>(state.softPins);
  const sum = Vec3.zero();
  for (let i = 0; i < soft.pins.count; i++) {
    const particle = pins.at(i).particle;
    sum.copy(sum.add(soft.points.at(particle).vector.sub(soft.starts.at(particle).vector)));
  }
  return sum.scale(1 / f32(soft.pins.count));
}

/** The push against a `move` of the mass that it bears. */
function dragOf(soft: SoftBody, move: Vec3, borne: f32): Vec3 {
  const time = scratch.soft.substep;
  const lost = lesser(LOAD_DAMPING * soft.model.damping * time, 0.1);
  const most = MOST_DAMPING_SHARE * USUAL_GRAVITY * square(time);
  return move.scale(lost).clampLength(most).scale(-borne);
}

function mostRubbing(soft: SoftBody, borne: f32): f32 {
  const share = RUBBING_SHARE * lesser(soft.model.damping, 1);
  return share * borne * USUAL_GRAVITY * square(scratch.soft.substep);
}

/** Both, for a load that is taken as a point. */
export function brakeOf(soft: SoftBody, move: Vec3, beneath: Vec3, mass: f32, borne: f32): Vec3 {
  const shared = sharedMove(move, beneath);
  const rubbing = shared.scale(-RUBBING_RATE * scratch.soft.substep * mass);
  return dragOf(soft, shared, borne).add(rubbing.clampLength(mostRubbing(soft, borne)));
}

/** What of a load's move the threads beneath it make too. Sliding over them rubs none on another. */
function sharedMove(move: Vec3, beneath: Vec3): Vec3 {
  return move.scale(clamp(beneath.dot(move) / (move.lengthSquared() + TINY), 0, 1));
}

export function dampLoads(soft: SoftBody): void {
  const all = scratch.softRigid;
  const pinShare: f32 = 1 / f32(soft.pins.count);
  const carried = pinsMove(soft);
  const reaction = Vec3.zero();
  for (let i = 0; i < all.meetings.length; i++) {
    const meeting = all.meetings.at(i);
    if (meeting.softIndex == soft.index && !meeting.hasPins && meeting.expected > 0)
      rubLoad(meeting, carried, reaction);
  }

  // Pins borrow first, so from the end they come last.
  for (let i = all.loans.length - 1; i >= 0; i--) {
    const loan = all.loans.at(i);
    const meeting = loan.meeting;
    if (meeting.softIndex != soft.index) continue;
    const push = reaction.scale(pinShare);
    if (loan.pin == NONE) {
      const move = loan.point.vector.sub(loan.start).sub(carried);
      push.copy(dragOf(soft, move, massBorne(meeting) / f32(meeting.loanCount)));
      reaction.copy(reaction.sub(push));
    }
    pushObstacle(meeting, loan.armTo(loan.start), push);
  }
}

function massBorne(meeting: Meeting): f32 {
  const load = meeting.expected - sweepingForce(meeting.soft, meeting.obstacle.move.now);
  return clamp(load / USUAL_GRAVITY, 0, meeting.obstacle.mass);
}

/** Dry friction, which ends the small rocking that damping in proportion to speed never would. */
function rubLoad(meeting: Meeting, carried: Vec3, reaction: Vec3): void {
  const obstacle = meeting.obstacle;
  const most = mostRubbing(meeting.soft, massBorne(meeting));
  const lost = RUBBING_RATE * scratch.soft.substep;
  const move = obstacle.moveAt(obstacle.pivot).sub(carried);
  const shared = sharedMove(move, meeting.loansMove.sub(carried));
  const push = shared.scale(-lost * obstacle.mass).clampLength(most);
  pushObstacle(meeting, obstacle.pivot, push);
  reaction.copy(reaction.sub(push));
  const axis = obstacle.turn.now.normalize();
  const twist = obstacle.turn.now.scale(
    -lost / (obstacle.inverseInertia.apply(axis).dot(axis) + TINY),
  );
  twistObstacle(meeting, Vec3.zero(), twist.clampLength(most * obstacle.body.outerRadius));
}
