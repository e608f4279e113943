import { Task } from "../parallel";
import { solveEnclosure } from "./enclosure";
import { SoftBody } from "./records";
import { solveAllStrands } from "./strands";
import { sweepColors } from "./sweep";

/** One substep of what jelly, balloons and strands have beside links and hinges. */
export function solveVolumes(body: SoftBody): void {
  // First, where they can only take speed away. Later they would undo the others' work, unstably.
  sweepColors(body.model.dashpots, Task.SolveDashpots);
  sweepColors(body.model.tetrahedra, Task.SolveTetrahedra);
  solveEnclosure(body);
  solveAllStrands(body);
}
