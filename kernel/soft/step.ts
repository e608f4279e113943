// Small-step XPBD (Macklin et al. 2019): many substeps, with one pass over the constraints in each.
import { clamp, greater, lesser, TINY } from "../math/scalar";
import { parallel, Task } from "../parallel";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { beginAir, blow } from "./air";
import { lendFromBurdens, repayBurdens, watchBurdens } from "./burdens";
import { isInHand, solveHolds } from "./holds";
import { solveConstraints } from "./constraints";
import { damp, fitRigidMotion, RigidMotion } from "./damping";
import { finishBody, recenter } from "./finish";
import { reserveHingeYields } from "./flat-hinges";
import { staggerVelocities } from "./integrate";
import { planPasses, revisePasses } from "./plan-passes";
import { aimPins, followTeleport } from "./pins";
import { SoftBody } from "./records";
import { recovery } from "./rigid/press";
import { resistRolling } from "./rolling";
import {
  beginRigidSubstep,
  endRigidSubstep,
  findRigidContacts,
  finishRigidContacts,
  solveRigidContacts,
  touchFirmBodies,
} from "./rigid/step";
import { wakeIfPulled } from "./sleep";
import { copyPoints, shareSoftRest } from "./touch/pairs";
import { beginSoftContacts, findSoftContacts, finishSoftContacts } from "./touch/rounds";
import { solveSoftContacts } from "./touch/solve";
import { watchForSupports } from "./touch/supports";
import { MOST_VOLUME_SUBSTEP_RATE, SOFT_SUBSTEP_RATE } from "./tuning";
import { undoTwirl } from "./twirl";
import { solveVolumes } from "./volumes";

/** Follows the rigid solve, so rigid bodies are already where the step leaves them. */
export function stepSoftBodies(): void {
  const soft = scratch.soft;
  for (let id = 0; id < state.softBodies.length; id++)
    if (!state.softBodies.at(id).isAwake) wakeIfPulled(state.softBodies.at(id));
  do listAwake();
  while (beginSoftContacts());
  const count = soft.awake.length;
  if (count == 0) return;
  soft.flights.reset(state.softBodies.length);
  soft.starts.reset(state.softPoints.length);
  soft.lastPasses.reset(state.softPoints.length);
  reserveHingeYields();

  for (let i = 0; i < count; i++) begin(takeUp(i));
  soft.substepNumber = 1;
  findRigidContacts();
  for (let i = 0; i < count; i++) planPasses(takeUp(i));
  for (let substep = 1; substep <= soft.substeps; substep++) {
    if (substep > 1) findSoftContacts(substep - 1);
    soft.substepNumber = substep;
    soft.progress = f32(substep) / f32(soft.substeps);
    beginRigidSubstep();
    lendFromBurdens();
    for (let i = 0; i < count; i++) move(takeUp(i));
    solveConstraints();
    for (let i = 0; i < count; i++) undoTwirl(takeUp(i));
    for (let i = 0; i < count; i++) solveVolumes(takeUp(i));
    watchForSupports();
    solveRigidContacts();
    watchBurdens();
    if (solveSoftContacts() > recovery()) touchFirmBodies();
    repayBurdens();
    endRigidSubstep();
    for (let i = 0; i < count; i++)
      parallel(Task.CorrectVelocities, 0, takeUp(i).model.particleCount);
  }
  finishRigidContacts();
  for (let i = 0; i < count; i++) finishVelocities(takeUp(i));
  finishSoftContacts();
  for (let i = 0; i < count; i++) finishBody(takeUp(i));
  soft.holds.length = 0;
  shareSoftRest();
}

/** Also settles their origins, and the substeps that they need. */
function listAwake(): void {
  const soft = scratch.soft;
  soft.awake.length = 0;
  let rate = SOFT_SUBSTEP_RATE;
  for (let id = 0; id < state.softBodies.length; id++) {
    const body = state.softBodies.at(id);
    if (!body.isAwake) continue;
    soft.awake.push(id);
    followTeleport(body);
    recenter(body);
    rate = greater(rate, lesser(body.model.substepRate, MOST_VOLUME_SUBSTEP_RATE));
  }
  soft.substeps = i32(ceil<f32>(state.stepTime * rate - 0.01));
  soft.substep = state.stepTime / f32(soft.substeps);
}

/** Makes one of the awake bodies the one that tasks work on. */
function takeUp(place: i32): SoftBody {
  scratch.soft.body = state.softBodies.at(scratch.soft.awake.at(place));
  return scratch.soft.body;
}

function begin(body: SoftBody): void {
  copyPoints(body, state.softPrevious);
  // No substep writes the padding's starts, but idle lanes read them.
  copyPoints(body, scratch.soft.starts);
  staggerVelocities(body, -0.5);
  // A body that is held settles to the motion of its pins, and a free one to its own.
  const motion = RigidMotion.still();
  aimPins(body, motion.velocity);
  if (body.firmPinCount == 0) fitRigidMotion(body, motion);
  scratch.soft.flights.put(body.index, motion.velocity);
  damp(body, motion);
  beginAir(body);
}

function finishVelocities(body: SoftBody): void {
  body.heldShare = 1;
  if (body.pins.count == 0) {
    const motion = RigidMotion.still();
    fitRigidMotion(body, motion);
    const fall = state.gravity.scale(body.gravityScale * state.stepTime);
    const gained = motion.velocity.sub(scratch.soft.flights.at(body.index));
    body.heldShare = clamp(1 - gained.dot(fall) / (fall.lengthSquared() + TINY), 0, 1);
    resistRolling(body, motion, body.heldShare * fall.length());
    // A hand may let go before the next step.
    if (isInHand(body)) body.heldShare = 0;
    staggerVelocities(body, 0.5);
  }
}

function move(body: SoftBody): void {
  revisePasses(body);
  blow(body);
  parallel(Task.PredictParticles, 0, body.model.particleCount);
  solveHolds(body);
}
