import { Task } from "../parallel";
import { solveEnclosure } from "./enclosure";
import { SoftBody } from "./records";
import { solveAllStrands } from "./strands";
import { sweepColors } from "./sweep";

/** One substep of what jelly, balloons and strands have beside links and hinges. */
export function solveVolumes(body: SoftBody): void {
  sweepColors(body.model.tetrahedra, Task.SolveTetrahedra);
  solveEnclosure(body);
  solveAllStrands(body);
}
