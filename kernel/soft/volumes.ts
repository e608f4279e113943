import { Task } from "../parallel";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { solveEnclosure } from "./enclosure";
import { SoftBody } from "./records";
import { solveAllStrands } from "./strands";
import { sweepColors } from "./sweep";
import { MOST_VOLUME_SUBSTEP_RATE } from "./tuning";

/** The most that a taut skin or a stiff jelly among the awake bodies asks for. */
export function neededSubstepRate(): f32 {
  let rate: f32 = 0;
  for (let i = 0; i < scratch.soft.awake.length; i++)
    rate = max(rate, state.softBodies.at(scratch.soft.awake.at(i)).model.substepRate);
  return min(rate, MOST_VOLUME_SUBSTEP_RATE);
}

/** One substep of what jelly, balloons and strands have beside links and hinges. */
export function solveVolumes(body: SoftBody): void {
  sweepColors(body.model.tetrahedra, Task.SolveTetrahedra);
  solveEnclosure(body);
  solveAllStrands(body);
}
