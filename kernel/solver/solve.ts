import { finished, Stage } from "../profile";
import { reportContacts, wantsContactEvents } from "../contacts/report";
import { dismissBodies, enlistBodies, MAX_LEVEL, planLevels } from "./refinement";
import { planExactSolve, solveExactly } from "../exact/solve-exactly";
import { scheduleJoints } from "../joints/load-joints";
import { parallel, Task } from "../parallel";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { MAX_BOUNCE_SWEEPS } from "../tuning";
import { allocateSolverBodies } from "./load-bodies";
import { scheduleContacts } from "./load-contacts";
import { sweep } from "./schedule";

/** Moves the awake bodies through one step. */
export function solve(): void {
  const used = planLevels();
  scratch.anyBroken = 0;
  scratch.reportsContacts = i32(wantsContactEvents());
  for (let level = MAX_LEVEL; level >= 0; level--) {
    if (((used >> level) & 1) == 0) continue;
    scratch.timing.update(level);
    enlistBodies(level, used);
    takeSubsteps();
    if (scratch.reportsContacts) reportContacts();
    parallel(Task.StoreBodies, 0, scratch.members.length);
    dismissBodies();
    finished(Stage.Finish);
  }
}

function takeSubsteps(): void {
  const contacts = scratch.contactSchedule;
  const joints = scratch.jointSchedule;
  scratch.anyBouncy = 0;
  allocateSolverBodies();
  scheduleContacts();
  scheduleJoints();
  const bodyBlocks = scratch.bodyBlocks.length;
  parallel(Task.LoadBodies, 0, bodyBlocks);
  parallel(Task.LoadJoints, 0, joints.batches.length);
  sweep(joints, Task.WarmStartJoints);
  sweep(contacts, Task.LoadContacts);
  const isExact = state.isExact != 0 && planExactSolve();
  finished(Stage.Prepare);

  for (let substep = 0; substep < scratch.timing.substeps; substep++) {
    if (scratch.anyBouncy) bounce();
    parallel(Task.KickBodies, 0, bodyBlocks);
    if (!isExact || !solveExactly(false)) {
      sweep(joints, Task.SolveJoints);
      sweep(contacts, Task.SolveContacts);
    }
    parallel(Task.DriftBodies, 0, bodyBlocks);
    if (isExact) sweep(joints, Task.FollowBodies);
    if (!isExact || !solveExactly(true)) {
      sweep(joints, isExact ? Task.RelaxFollowedJoints : Task.RelaxJoints);
      const stores = !isExact && substep == scratch.timing.substeps - 1;
      sweep(contacts, stores ? Task.RelaxAndStoreContacts : Task.RelaxContacts);
    }
  }
  finished(Stage.Solve);
  if (isExact) parallel(Task.StoreContacts, 0, contacts.batches.length);
  parallel(Task.StoreJoints, 0, joints.batches.length);
}

function bounce(): void {
  scratch.anyBounced = 1;
  for (let i = 0; i < MAX_BOUNCE_SWEEPS && scratch.anyBounced; i++) {
    scratch.anyBounced = 0;
    sweep(scratch.contactSchedule, Task.BounceContacts);
  }
}
