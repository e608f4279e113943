// A substep's constraint can hold only a few times the mass of its particles, so a crate would sink
// through cloth. A dynamic body therefore lends inertia, with no weight, to the particles that bear
// it or are pinned to it. The momentum that a loan gains in a substep goes back to the body, so
// loans change how fast the solver converges, and not what it converges to.
import { clamp, HUGE, lesser, TINY } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { Point } from "../point";
import { SoftBody, SoftPin } from "../records";
import { meetingOf } from "./meetings";
import { giveAlong, pushObstacle } from "./obstacle";
import { Meeting } from "./records";
import { LOAN_CALMING, PIN_SPEED, USUAL_GRAVITY } from "./tuning";

/** One round leaves an error where the body gives more in some directions than in others. */
const PIN_ROUNDS = 3;

export class Loan {
  meetingIndex: i32;
  particle: i32;
  /** The index of its pin to the lender, or NONE. */
  pin: i32;
  /** The particle's own inverse mass. */
  weight: f32;
  /** In kg. */
  lent: f32;
  /** What it has gained in this substep: momentum times the substep. */
  owed: Vec3;

  get meeting(): Meeting {
    return scratch.softRigid.meetings.at(this.meetingIndex);
  }
  get point(): Point {
    return this.meeting.soft.points.at(this.particle);
  }
  get start(): Vec3 {
    return this.meeting.soft.starts.at(this.particle).vector;
  }
  /** The corners of a wide triangle must not be levers on a small body. */
  armTo(place: Vec3): Vec3 {
    const meeting = this.meeting;
    const arm = place.sub(meeting.center);
    return arm.clampLength(this.pin == NONE ? meeting.obstacle.body.outerRadius : HUGE);
  }
}

/** The index of the particle's loan, or NONE. */
function loanOf(soft: SoftBody, particle: i32): i32 {
  return scratch.softRigid.loanSlots.at(soft.particles.first + particle) - 1;
}

export function isPinnedTo(meeting: Meeting, particle: i32): bool {
  const index = loanOf(meeting.soft, particle);
  if (index == NONE) return false;
  const loan = scratch.softRigid.loans.at(index);
  return loan.pin != NONE && loan.meetingIndex == meeting.index;
}

/** From the next substep on. A carrier is held by its pins, and the cloth round them must stay light. */
export function borrow(meeting: Meeting, particle: i32): void {
  if (!meeting.hasPins) addLoan(meeting, particle, NONE);
}

function addLoan(meeting: Meeting, particle: i32, pin: i32): void {
  const all = scratch.softRigid;
  const soft = meeting.soft;
  const point = soft.points.at(particle);
  if (point.weight == 0 || loanOf(soft, particle) != NONE) return;
  const loan = all.loans.at(all.loans.extend());
  all.loanSlots.put(soft.particles.first + particle, all.loans.length);
  loan.meetingIndex = meeting.index;
  loan.particle = particle;
  loan.pin = pin;
  loan.weight = soft.model.rest.at(particle).weight;
  loan.lent = 0;
  loan.owed = Vec3.zero();
  meeting.loanCount++;
  const arm = loan.armTo(point.vector);
  for (let axis = 0; axis < 3; axis++)
    meeting.obstacle.loanGive += giveAlong(meeting.obstacle, arm, Vec3.axis(axis));
}

export function borrowForPins(soft: SoftBody): void {
  const all = scratch.softRigid;
  for (let i = soft.pins.first; i < soft.pins.first + soft.pins.count; i++) {
    const pin: SoftPin = state.softPins.at(i);
    if (pin.body == NONE || !state.bodies.at(pin.body).isDynamic) continue;
    const index = meetingOf(soft, pin.body);
    all.meetings.at(index).hasPins = 1;
    addLoan(all.meetings.at(index), pin.particle, i);
  }
}

/** What gravity adds to a particle's speed in a substep. */
export function fallOf(soft: SoftBody): Vec3 {
  return state.gravity.scale(soft.gravityScale * scratch.soft.substep);
}

export function foretell(loan: Loan): void {
  const meeting = loan.meeting;
  const velocity = meeting.soft.velocities.at(loan.particle).vector;
  meeting.loansMove = meeting.loansMove.addScaled(
    velocity,
    scratch.soft.substep / f32(meeting.loanCount),
  );
}

/** Before a substep's prediction. */
export function lend(loan: Loan): void {
  const meeting = loan.meeting;
  const soft = meeting.soft;
  // Together the loans must be no harder to move than the body is, or paying them back would throw it.
  const most = lesser(1 / (meeting.obstacle.loanGive + TINY), meeting.obstacle.mass);
  const needed = (meeting.peak / USUAL_GRAVITY - soft.model.hide.mass) / f32(meeting.loanCount);

  loan.lent = loan.pin != NONE ? most : clamp(needed, 0, most);
  loan.point.weight = loan.weight / (1 + loan.lent * loan.weight);
  const velocity = soft.velocities.at(loan.particle);
  const stray = velocity.vector.scale(scratch.soft.substep).sub(meeting.loansMove);
  const share = loan.lent * loan.point.weight;
  const calming = stray.scale(loan.pin == NONE ? -LOAN_CALMING * share : 0);
  velocity.vector = velocity.vector.addScaled(fallOf(soft), -share).add(calming);
  loan.owed = calming.scale(loan.lent * scratch.soft.substep);
}

export function holdPin(loan: Loan): void {
  const meeting = loan.meeting;
  const obstacle = meeting.obstacle;
  const point = loan.point;
  const arm = obstacle.rotation.rotate(
    state.softPins.at(loan.pin).anchor.sub(obstacle.body.localCenter),
  );
  const away = loan.start.sub(meeting.center).sub(arm);
  const closed = away.clampLength(PIN_SPEED * scratch.soft.substep);
  for (let round = 0; round < PIN_ROUNDS; round++) {
    const error = point.vector.sub(loan.start).sub(obstacle.moveAt(arm)).add(closed);
    const push = error.scale(
      1 / (point.weight + giveAlong(obstacle, arm, error.normalize()) + TINY),
    );
    point.vector = point.vector.addScaled(push, -point.weight);
    pushObstacle(meeting, arm, push);
  }
}

/** After a substep's last constraint. */
export function reckon(loan: Loan): void {
  const meeting = loan.meeting;
  const time = scratch.soft.substep;
  const velocity = meeting.soft.velocities.at(loan.particle).vector;
  const pushed = loan.point.vector.sub(loan.start.addScaled(velocity, time));
  const fallen = fallOf(meeting.soft).scale((time * loan.point.weight) / loan.weight);
  loan.owed = loan.owed.addScaled(pushed.add(fallen), loan.lent);
  meeting.owed = meeting.owed.add(loan.owed);
}

/** What pins gave the loans is not the body's: a tablecloth that is whipped away leaves the dishes. */
export function limitRepayment(meeting: Meeting): void {
  const isTugged = meeting.soft.firmPinCount > 0 && !meeting.hasPins;
  meeting.repaid = isTugged ? lesser(1, meeting.push.length() / (meeting.owed.length() + TINY)) : 1;
  meeting.owed = Vec3.zero();
}

export function payBack(loan: Loan): void {
  const meeting = loan.meeting;
  if (loan.lent > 0) pushObstacle(meeting, loan.armTo(loan.start), loan.owed.scale(meeting.repaid));
}

export function endLoan(loan: Loan): void {
  loan.point.weight = loan.weight;
  scratch.softRigid.loanSlots.put(loan.meeting.soft.particles.first + loan.particle, 0);
}
