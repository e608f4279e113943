import { parallel, Task } from "../parallel";
import { scratch } from "../state/scratch";
import { MAX_BOUNCE_SWEEPS } from "../tuning";
import { allocateSolverBodies } from "./integrate";
import { scheduleContacts } from "./load-contacts";
import { sweep } from "./schedule";

/** Takes the solver's copies of the awake bodies through the substeps of one step. */
export function solve(): void {
  const contacts = scratch.contactSchedule;
  allocateSolverBodies();
  scheduleContacts();
  const bodyBlocks = scratch.bodyBlocks.length;
  parallel(Task.LoadBodies, 0, bodyBlocks);
  parallel(Task.LoadContacts, 0, contacts.batches.length);
  sweep(contacts, Task.WarmStartContacts);

  for (let substep = 0; substep < scratch.timing.substeps; substep++) {
    if (scratch.anyBouncy) bounce();
    parallel(Task.KickBodies, 0, bodyBlocks);
    sweep(contacts, Task.SolveContacts);
    parallel(Task.DriftBodies, 0, bodyBlocks);
    sweep(contacts, Task.RelaxContacts);
  }
  parallel(Task.StoreContacts, 0, contacts.batches.length);
}

function bounce(): void {
  scratch.anyBounced = 1;
  for (let i = 0; i < MAX_BOUNCE_SWEEPS && scratch.anyBounced; i++) {
    scratch.anyBounced = 0;
    sweep(scratch.contactSchedule, Task.BounceContacts);
  }
}
