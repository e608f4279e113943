// Small-step XPBD (Macklin et al. 2019): many substeps, with one pass over the constraints in each.
import { Bounds } from "../math/bounds";
import { addressOf } from "../math/scalar";
import { parallel, Task } from "../parallel";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { beginAir, blow } from "./air";
import { solveHolds } from "./holds";
import { aimPins } from "./pins";
import { Point } from "./point";
import { SoftBody } from "./records";
import {
  findRigidContacts,
  findSoftContacts,
  finishRigidContacts,
  solveRigidContacts,
  solveSoftContacts,
  wakeTouchedSoftBodies,
} from "./stages";
import { sweepColors } from "./sweep";
import { SOFT_SUBSTEP_RATE } from "./tuning";
import { neededSubstepRate, solveVolumes } from "./volumes";

/** Follows the rigid solve, so rigid bodies are already where the step leaves them. */
export function stepSoftBodies(): void {
  const soft = scratch.soft;
  wakeTouchedSoftBodies();
  soft.awake.length = 0;
  for (let id = 0; id < state.softBodies.length; id++)
    if (state.softBodies.at(id).isAwake) soft.awake.push(id);
  const count = soft.awake.length;
  if (count == 0) return;
  soft.substeps = i32(
    ceil<f32>(state.stepTime * max(SOFT_SUBSTEP_RATE, neededSubstepRate()) - 0.01),
  );
  soft.substep = state.stepTime / f32(soft.substeps);
  soft.starts.reset(state.softPoints.length);

  for (let i = 0; i < count; i++) begin(takeUp(i));
  findRigidContacts();
  findSoftContacts();
  for (let substep = 1; substep <= soft.substeps; substep++) {
    soft.progress = f32(substep) / f32(soft.substeps);
    for (let i = 0; i < count; i++) moveAndSolve(takeUp(i));
    solveRigidContacts();
    solveSoftContacts();
    for (let i = 0; i < count; i++)
      parallel(Task.CorrectVelocities, 0, takeUp(i).model.particleCount);
  }
  finishRigidContacts();
  for (let i = 0; i < count; i++) finish(takeUp(i));
  soft.holds.length = 0;
}

/** Makes one of the awake bodies the one that tasks work on. */
export function takeUp(place: i32): SoftBody {
  scratch.soft.body = state.softBodies.at(scratch.soft.awake.at(place));
  return scratch.soft.body;
}

function begin(body: SoftBody): void {
  const bytes = usize(body.particles.count) * sizeOf<Point>();
  memory.copy(addressOf(body.previous), addressOf(body.points), bytes);
  aimPins(body);
  beginAir(body);
}

function moveAndSolve(body: SoftBody): void {
  blow(body);
  parallel(Task.PredictParticles, 0, body.model.particleCount);
  solveHolds(body);
  sweepColors(body.model.links, Task.SolveLinks);
  solveVolumes(body);
}

function finish(body: SoftBody): void {
  const bounds = Bounds.empty();
  for (let i = 0; i < body.model.particleCount; i++)
    bounds.copy(bounds.including(body.points.at(i).vector));
  body.bounds = bounds;
  memory.fill(addressOf(body.accelerations), 0, usize(body.particles.count) * sizeOf<Point>());
}
