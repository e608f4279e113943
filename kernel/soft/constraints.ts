// A substep's passes over hinges, tethers and yarns. Threads share each colour of a large body, and
// take small bodies whole. The order within a body is the same either way.
import { LANES } from "../math/float-wide";
import { parallel, Task } from "../parallel";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { solveFlatHinges, weighFlatHinges } from "./flat-hinges";
import { solveCurvedHinges } from "./hinges";
import { beginEcho, carryOn, endEcho, Passes } from "./passes";
import { hasSteadyMasses, isRegular } from "./plan-passes";
import { Colored, SoftBody } from "./records";
import { solveTethers } from "./tethers";
import { LEAST_SHARED_PARTICLES } from "./tuning";
import { solveYarns } from "./yarns";

function isLarge(body: SoftBody): bool {
  return body.particles.count >= LEAST_SHARED_PARTICLES;
}

export function solveConstraints(): void {
  const soft = scratch.soft;
  parallel(Task.SolveSmallBodies, 0, soft.awake.length);
  for (let i = 0; i < soft.awake.length; i++) {
    soft.body = state.softBodies.at(soft.awake.at(i));
    if (isLarge(soft.body)) solveBody(soft.body);
  }
}

export function solveSmallBodies(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const body = state.softBodies.at(scratch.soft.awake.at(i));
    if (!isLarge(body)) solveBody(body);
  }
}

function solveBody(body: SoftBody): void {
  if (scratch.soft.substepNumber % body.hingePeriod == 0) passOverHinges(body);
  const blocks = body.particles.count / LANES;
  if (body.firmPinCount < body.pins.count) solveTethers(body, 0, blocks);
  else if (body.pins.count > 0) run(body, Task.SolveTethers, 0, blocks);
  passOverYarns(body);
}

function passOverHinges(body: SoftBody): void {
  const passes = body.hingePasses;
  if (scratch.soft.substepNumber == body.hingePeriod || !hasSteadyMasses(body))
    run(body, Task.WeighFlatHinges, 0, body.model.flatHinges.blockCount);
  if (passes.hasEcho) beginEcho(body, body.hingeEchoes);
  for (let pass = 0; pass < passes.count; pass++) {
    if (pass > 0) carryOn(body, pass);
    sweep(body, body.model.flatHinges, Task.SolveFlatHinges, goesBack(body, passes, pass));
    sweep(body, body.model.curvedHinges, Task.SolveCurvedHinges, goesBack(body, passes, pass));
  }
  if (passes.hasEcho) endEcho(body, body.hingeEchoes);
}

function passOverYarns(body: SoftBody): void {
  const passes = body.yarnPasses;
  if (passes.hasEcho) beginEcho(body, body.yarnEchoes);
  for (let pass = 0; pass < passes.count; pass++) {
    if (pass > 0) carryOn(body, pass);
    body.effort.isMeasuring = i32(scratch.soft.progress == 1 && pass == passes.count - 1);
    sweep(body, body.model.yarns, Task.SolveYarns, goesBack(body, passes, pass));
  }
  if (passes.hasEcho) endEcho(body, body.yarnEchoes);
}

/** An irregular sheet takes its colours back and forth, which favours no wave, and ends going forth. */
function goesBack(body: SoftBody, passes: Passes, pass: i32): bool {
  return !isRegular(body) && (passes.count - pass) % 2 == 0;
}

function sweep(body: SoftBody, colored: Colored, task: Task, isBackward: bool): void {
  for (let i = 0; i < colored.colorCount; i++) {
    const color = isBackward ? colored.colorCount - 1 - i : i;
    run(body, task, colored.starts.at(color), colored.starts.at(color + 1));
  }
}

function run(body: SoftBody, task: Task, begin: i32, end: i32): void {
  if (isLarge(body)) parallel(task, begin, end);
  else solveBlocks(body, task, begin, end);
}

export function solveBlocks(body: SoftBody, task: Task, begin: i32, end: i32): void {
  if (task == Task.SolveFlatHinges) solveFlatHinges(body, begin, end);
  else if (task == Task.WeighFlatHinges) weighFlatHinges(body, begin, end);
  else if (task == Task.SolveCurvedHinges) solveCurvedHinges(body, begin, end);
  else if (task == Task.SolveTethers) solveTethers(body, begin, end);
  else solveYarns(body, begin, end);
}
