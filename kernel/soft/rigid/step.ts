// Contact between soft and rigid bodies, as the soft step calls for it.
import { FloatWide, LANES } from "../../math/float-wide";
import { greater, HUGE, square } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { parallel, Task } from "../../parallel";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { hangsFromLine } from "../pins";
import { boundsBetween } from "../point";
import { SoftBody } from "../records";
import { dampLoads } from "./damp-loads";
import { gatherCandidates } from "./gather";
import { sizeOfLoad, storeLoad, sweepingForce, takeUpLoads } from "./loads";
import {
  borrowForPins,
  endLoan,
  foretell,
  holdPin,
  lend,
  limitRepayment,
  payBack,
  reckon,
} from "./loans";
import { placeMeeting, placePiece, restartOdometer, travelBeside, travelOf } from "./meetings";
import { advanceObstacle, aimObstacle, storeObstacle, withdrawExpected } from "./obstacle";
import { Odometer } from "./records";
import { recovery, regrip } from "./press";
import { touchParticles } from "./touch-particles";
import { touchWires } from "./touch-wires";
import { LOAD_LATCH, LOAD_MEMORY, REGRIP_PASSES } from "./tuning";

function awakeBody(place: i32): SoftBody {
  return state.softBodies.at(scratch.soft.awake.at(place));
}

/** Before the substeps. */
export function findRigidContacts(): void {
  const all = scratch.softRigid;
  while (state.proxies.length > all.obstacleSlots.length) all.obstacleSlots.push(0);
  while (state.softPoints.length > all.loanSlots.length) all.loanSlots.push(0);
  all.obstacles.length = 0;
  all.meetings.length = 0;
  all.loans.length = 0;
  all.riders.length = 0;
  all.spreads.reset(state.softBodies.length);
  takeUpLoads();
  for (let i = 0; i < scratch.soft.awake.length; i++) {
    all.spreads.at(awakeBody(i).index).isNearDynamic = 0;
    all.spreads.at(awakeBody(i).index).isCurtain = i32(hangsFromLine(awakeBody(i)));
    borrowForPins(awakeBody(i));
    measureMoves(awakeBody(i), false);
  }
  gather(false);
}

/** Before a substep's prediction. */
export function beginRigidSubstep(): void {
  const all = scratch.softRigid;
  for (let i = 0; i < all.obstacles.length; i++) {
    aimObstacle(all.obstacles.at(i));
    if (all.obstacles.at(i).isPushed) withdrawExpected(all.obstacles.at(i));
  }
  for (let i = 0; i < all.meetings.length; i++) placeMeeting(all.meetings.at(i));
  for (let i = 0; i < all.pieces.length; i++) placePiece(all.pieces.at(i));
  for (let i = 0; i < all.meetings.length; i++) all.meetings.at(i).loansMove = Vec3.zero();
  for (let i = 0; i < all.loans.length; i++) foretell(all.loans.at(i));
  for (let i = 0; i < all.loans.length; i++) lend(all.loans.at(i));
}

/** What cannot give way goes last, where nothing can push a particle back into it. */
export function solveRigidContacts(): void {
  const all = scratch.softRigid;
  if (readOdometers()) gather(true);
  for (let i = 0; i < all.loans.length; i++)
    if (all.loans.at(i).pin != NONE) holdPin(all.loans.at(i));
  for (let isDynamic = 1; isDynamic >= 0; isDynamic--) {
    for (let i = 0; i < all.pieces.length; i++) {
      const piece = all.pieces.at(i);
      if (piece.meeting.obstacle.isDynamic != isDynamic) continue;
      all.piece = piece;
      touchWires(piece);
      if (isDynamic) touchParticles(piece.firstBlock, piece.endBlock);
      else parallel(Task.TouchParticles, piece.firstBlock, piece.endBlock);
    }
    if (isDynamic && scratch.soft.substepNumber == scratch.soft.substeps) settleGrips();
  }
}

/** Puts particles back that soft contacts have pressed into what cannot give way. */
export function touchFirmBodies(): void {
  const all = scratch.softRigid;
  all.isRetouching = 1;
  for (let i = 0; i < all.pieces.length; i++) {
    all.piece = all.pieces.at(i);
    if (all.piece.meeting.obstacle.isDynamic) continue;
    parallel(Task.TouchParticles, all.piece.firstBlock, all.piece.endBlock);
  }
  all.isRetouching = 0;
}

function settleGrips(): void {
  const all = scratch.softRigid;
  for (let pass = 0; pass < REGRIP_PASSES; pass++) {
    for (let i = 0; i < all.pieces.length; i++) {
      const piece = all.pieces.at(i);
      if (!piece.meeting.obstacle.isDynamic) continue;
      for (let e = piece.firstElement; e < piece.endElement; e++)
        for (let k = all.elements.at(e).firstSnag; k < all.elements.at(e).endSnag; k++)
          regrip(piece.meeting, all.snags.at(k).grip);
      for (let k = piece.firstBlock * LANES; k < piece.endBlock * LANES; k++)
        regrip(piece.meeting, all.grips.at(all.blocks.at(k / LANES).extra + (k % LANES)));
    }
  }
}

/** After a substep's last constraint, and before velocities are corrected. */
export function endRigidSubstep(): void {
  const all = scratch.softRigid;
  const time = scratch.soft.substep;
  for (let i = 0; i < all.obstacles.length; i++) {
    const obstacle = all.obstacles.at(i);
    obstacle.move.solved = obstacle.move.now;
    obstacle.turn.solved = obstacle.turn.now;
  }
  for (let i = 0; i < all.loans.length; i++) reckon(all.loans.at(i));
  for (let i = 0; i < all.meetings.length; i++) limitRepayment(all.meetings.at(i));
  for (let i = 0; i < all.loans.length; i++) payBack(all.loans.at(i));
  for (let i = 0; i < scratch.soft.awake.length && all.loans.length > 0; i++)
    if (awakeBody(i).pins.count > 0) dampLoads(awakeBody(i));
  for (let i = 0; i < all.obstacles.length; i++) advanceObstacle(all.obstacles.at(i), recovery());
  for (let i = 0; i < all.meetings.length; i++) {
    const meeting = all.meetings.at(i);
    if (!meeting.isTouching) continue;
    const force = sizeOfLoad(meeting.obstacle.body, meeting.push, meeting.twist) / square(time);
    if (meeting.expected < LOAD_LATCH * meeting.peak) meeting.peak /= 1 + time / LOAD_MEMORY;
    meeting.peak = meeting.hasPins
      ? 0
      : greater(meeting.peak, force - sweepingForce(meeting.soft, meeting.obstacle.move.now));
    meeting.pushes = meeting.pushes.add(meeting.push);
    meeting.twists = meeting.twists.add(meeting.twist);
    meeting.push = Vec3.zero();
    meeting.twist = Vec3.zero();
  }
}

/** After the substeps. */
export function finishRigidContacts(): void {
  const all = scratch.softRigid;
  for (let i = 0; i < all.loans.length; i++) endLoan(all.loans.at(i));
  for (let place = 0; place < scratch.soft.awake.length; place++) {
    for (let i = 0; i < all.meetings.length; i++) {
      const meeting = all.meetings.at(i);
      if (meeting.isTouching && meeting.softIndex == scratch.soft.awake.at(place))
        storeLoad(meeting);
    }
  }
  for (let i = 0; i < all.obstacles.length; i++) storeObstacle(all.obstacles.at(i));
}

function gather(isUnderWay: bool): void {
  const all = scratch.softRigid;
  all.pieces.length = 0;
  all.blocks.length = 0;
  all.facets.length = 0;
  all.grips.length = 0;
  all.snags.length = 0;
  all.elements.length = 0;
  all.wires.length = 0;
  // One that is no longer near has no candidates to outrun.
  for (let i = 0; i < all.meetings.length; i++) all.meetings.at(i).odometer.reach = HUGE;
  for (let i = 0; i < scratch.soft.awake.length; i++) {
    const soft = awakeBody(i);
    restartOdometer(all.spreads.at(soft.index).odometer, travelBeside(soft.index, Vec3.zero()));
    gatherCandidates(soft, isUnderWay ? soft.starts : soft.points);
  }
}

/** True if anything has outrun its candidates. */
function readOdometers(): bool {
  const all = scratch.softRigid;
  let spent = 0;
  for (let i = 0; i < scratch.soft.awake.length; i++) {
    const index = scratch.soft.awake.at(i);
    measureMoves(awakeBody(i), true);
    spent |= count(all.spreads.at(index).odometer, travelBeside(index, Vec3.zero()));
  }
  for (let i = 0; i < all.meetings.length; i++)
    spent |= count(all.meetings.at(i).odometer, travelOf(all.meetings.at(i)));
  return spent != 0;
}

function count(odometer: Odometer, travel: f32): i32 {
  if (scratch.soft.substepNumber > 1) odometer.before += odometer.last;
  odometer.last = travel;
  return i32(odometer.isSpent);
}

/** Bounds the particles' moves in this substep: those made so far, or those that their speeds foretell. */
function measureMoves(soft: SoftBody, isUnderWay: bool): void {
  const low = FloatWide.splat(HUGE);
  const high = FloatWide.splat(-HUGE);
  const points = soft.points;
  const starts = soft.starts;
  const velocities = soft.velocities;
  const time = scratch.soft.substep;
  for (let i = 0, count = soft.model.particleCount; i < count; i++) {
    const move = isUnderWay
      ? points.at(i).wide.sub(starts.at(i).wide)
      : velocities.at(i).wide.times(time);
    low.copy(low.min(move));
    high.copy(high.max(move));
  }
  scratch.softRigid.spreads.at(soft.index).moves = boundsBetween(low, high);
}
