// The exact solver takes the place of the two Gauss-Seidel passes of a substep.
import { JointBlock } from "../joints/joint-block";
import { FloatWide, LANES } from "../math/float-wide";
import { NONE } from "../memory/list";
import { ContactBlock } from "../solver/contact-block";
import { resistRolling } from "../solver/contact-extras";
import { Ends } from "../solver/rows";
import { Part } from "../solver/solver-body";
import { scratch } from "../state/scratch";
import { gatherContactRows, gatherJointRows } from "./gather-rows";
import { solveSystem } from "./newton";
import { nodeOf } from "./row-builder";
import { beginPattern, connect, finishPattern } from "./sparse-matrix";

/** Once a step. False if the bodies are too tangled to factorise. */
export function planExactSolve(): bool {
  const matrix = scratch.exact.matrix;
  beginPattern(matrix, scratch.members.length);
  for (let i = 0; i < scratch.jointSchedule.batches.length; i++) connectEnds(JointBlock.at(i).ends);
  for (let i = 0; i < scratch.contactSchedule.batches.length; i++)
    connectEnds(ContactBlock.at(i).ends);
  return finishPattern(matrix);
}

function connectEnds(ends: Ends): void {
  for (let lane = 0; lane < LANES; lane++) {
    const a = nodeOf(ends.a, lane);
    const b = nodeOf(ends.b, lane);
    if (a != NONE && b != NONE) connect(scratch.exact.matrix, a, b);
  }
}

/** False, and nothing changed, if it did not settle. */
export function solveExactly(isRelaxing: bool): bool {
  const system = scratch.exact;
  const contacts = scratch.contactSchedule.batches.length;
  system.rows.length = 0;
  for (let i = 0; i < scratch.jointSchedule.batches.length; i++)
    gatherJointRows(JointBlock.at(i), isRelaxing);
  for (let i = 0; i < contacts; i++) gatherContactRows(ContactBlock.at(i), isRelaxing);
  if (!solveSystem(system)) return false;

  for (let i = 0; i < system.rows.length; i++) {
    const row = system.rows.at(i);
    const change = f32(row.changeTaken());
    for (let k = 0; k < 3; k++) {
      const target = row.targets.at(k);
      if (target != 0) store<f32>(target, load<f32>(target) + change);
    }
  }
  for (let node = 0; node < system.changes.length; node++) {
    const body = scratch.solverBodies.at(node + 1);
    const change = system.changes.at(node);
    for (let i = 0; i < 3; i++) {
      const linear = f32(change.at(i) * sqrt(f64(body.rest.response.at(i).lane(3))));
      body.velocity.linear.setLane(i, body.velocity.linear.lane(i) + linear);
      body.velocity.angular.setLane(i, body.velocity.angular.lane(i) + f32(change.at(3 + i)));
    }
  }
  for (let i = 0; isRelaxing && i < contacts; i++) finishContacts(ContactBlock.at(i));
  for (let i = 0; isRelaxing && i < scratch.jointSchedule.batches.length; i++)
    JointBlock.at(i).tally();
  return true;
}

function finishContacts(block: ContactBlock): void {
  const load = FloatWide.zero();
  for (let i = 0; i < block.pointCount; i++) load.copy(load.add(block.point(i).impulse));
  block.tally(load);
  if (!block.hasExtras) return;
  const velocities = block.ends.gather(Part.Velocity);
  resistRolling(block.extras, velocities, load);
  block.ends.scatter(Part.Velocity, velocities);
}
