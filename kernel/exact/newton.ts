// Each row's impulse changes by δ = clamp(push − gain · (j · Δv), low, high), and in whitened
// units the velocities change by Δv = Σ j δ. That is the least point of a convex function of Δv,
// made of quadratic pieces. Newton's method finds it: the rows that are not at a bound are the
// active set, and each round factorises I + Σ gain j jᵀ over them.
import { clear } from "../math/scalar";
import { List, NONE } from "../memory/list";
import {
  blockAt,
  factorizeMatrix,
  setIdentity,
  Six,
  SIX,
  solveFactorized,
  SparseMatrix,
} from "./sparse-matrix";

const MAX_ROUNDS = 40;
const LINE_SEARCH_ROUNDS = 24;

export enum RowState {
  Low,
  Active,
  High,
}

export class ExactRow {
  /** Nodes of the matrix, or NONE for a body that does not move. */
  a: i32;
  b: i32;
  jacobianA: Six;
  jacobianB: Six;
  push: f64;
  gain: f64;
  low: f64;
  high: f64;
  state: RowState;
  /** j · Δv, for the Δv so far and for the Newton step. */
  speed: f64;
  stepSpeed: f64;
  /** Up to three floats that δ is added to. Unused ones are 0. */
  targets: Inline<usize, 3>;

  wanted(speed: f64): f64 {
    return this.push - this.gain * speed;
  }
  /** What its state assumes, kept within its bounds. */
  changeTaken(): f64 {
    return this.state == RowState.Active
      ? this.changeAt(this.speed)
      : this.state == RowState.Low
        ? this.low
        : this.high;
  }
  changeAt(speed: f64): f64 {
    const wanted = this.wanted(speed);
    return wanted < this.low ? this.low : wanted > this.high ? this.high : wanted;
  }
}

export class ExactSystem {
  matrix: SparseMatrix;
  rows: List<ExactRow>;
  /** Δv, one for each node. */
  changes: List<Six>;
  steps: List<Six>;
}

/** Starts from the rows' states. False if it does not settle. */
export function solveSystem(system: ExactSystem): bool {
  const count = system.matrix.nodes.length;
  system.changes.reset(count);
  system.steps.reset(count);
  for (let i = 0; i < count; i++) clear(system.changes.at(i));

  for (let round = 0; round < MAX_ROUNDS; round++) {
    findStep(system);
    if (keepsStates(system)) {
      takeStep(system, 1);
      return true;
    }
    // The first states are a guess, so the first step need not lead downhill.
    takeStep(system, round == 0 ? 1 : searchLine(system));
    for (let i = 0; i < system.rows.length; i++) {
      const row = system.rows.at(i);
      const wanted = row.wanted(row.speed);
      row.state =
        wanted < row.low ? RowState.Low : wanted > row.high ? RowState.High : RowState.Active;
    }
  }
  return false;
}

function findStep(system: ExactSystem): void {
  const matrix = system.matrix;
  const steps = system.steps;
  setIdentity(matrix);
  for (let i = 0; i < steps.length; i++) {
    clear(steps.at(i));
    steps.at(i).addScaled(system.changes.at(i), -1);
  }
  for (let i = 0; i < system.rows.length; i++) {
    const row = system.rows.at(i);
    const isActive = row.state == RowState.Active;
    const change = isActive
      ? row.wanted(row.speed)
      : row.state == RowState.Low
        ? row.low
        : row.high;
    if (row.a != NONE) steps.at(row.a).addScaled(row.jacobianA, change);
    if (row.b != NONE) steps.at(row.b).addScaled(row.jacobianB, change);
    if (!isActive) continue;
    addProduct(matrix, row.a, row.jacobianA, row.a, row.jacobianA, row.gain);
    addProduct(matrix, row.b, row.jacobianB, row.b, row.jacobianB, row.gain);
    addProduct(matrix, row.a, row.jacobianA, row.b, row.jacobianB, row.gain);
  }
  factorizeMatrix(matrix);
  solveFactorized(matrix, steps);
  for (let i = 0; i < system.rows.length; i++) {
    const row = system.rows.at(i);
    row.stepSpeed = row.a == NONE ? 0 : row.jacobianA.dot(steps.at(row.a));
    if (row.b != NONE) row.stepSpeed += row.jacobianB.dot(steps.at(row.b));
  }
}

function addProduct(matrix: SparseMatrix, a: i32, left: Six, b: i32, right: Six, gain: f64): void {
  if (a == NONE || b == NONE) return;
  if (matrix.nodes.at(b).rank > matrix.nodes.at(a).rank) {
    addProduct(matrix, b, right, a, left, gain);
    return;
  }
  const block = blockAt(matrix, a, b);
  for (let i = 0; i < SIX; i++) block.rows.at(i).addScaled(right, gain * left.at(i));
}

/** Whether the whole step leaves every row's state true, to within a speed that nobody would see. */
function keepsStates(system: ExactSystem): bool {
  for (let i = 0; i < system.rows.length; i++) {
    const row = system.rows.at(i);
    const speed = row.speed + row.stepSpeed;
    const assumed =
      row.state == RowState.Active
        ? row.wanted(speed)
        : row.state == RowState.Low
          ? row.low
          : row.high;
    const error = row.changeAt(speed) - assumed;
    const mobility = row.jacobianA.dot(row.jacobianA) + row.jacobianB.dot(row.jacobianB);
    const allowed = row.state == RowState.Active ? 1e-6 / mobility : 1e-6 * row.gain;
    if (!(abs(error) <= allowed)) return false;
  }
  return true;
}

/** The share of the step at which the function stops falling, by bisection and Newton's method. */
function searchLine(system: ExactSystem): f64 {
  let along: f64 = 0;
  let squared: f64 = 0;
  for (let i = 0; i < system.steps.length; i++) {
    along += system.steps.at(i).dot(system.changes.at(i));
    squared += system.steps.at(i).dot(system.steps.at(i));
  }
  let low: f64 = 0;
  let high: f64 = 1;
  let share: f64 = 1;
  for (let round = 0; round < LINE_SEARCH_ROUNDS; round++) {
    let slope = along + share * squared;
    let curvature = squared;
    for (let i = 0; i < system.rows.length; i++) {
      const row = system.rows.at(i);
      const speed = row.speed + share * row.stepSpeed;
      const change = row.changeAt(speed);
      slope -= change * row.stepSpeed;
      if (change == row.wanted(speed)) curvature += row.gain * row.stepSpeed * row.stepSpeed;
    }
    if (slope > 0) high = share;
    else low = share;
    const next = share - slope / curvature;
    if (low == 1 || abs(next - share) < 1e-9 * share) break;
    share = next > low && next < high ? next : 0.5 * (low + high);
  }
  return share;
}

function takeStep(system: ExactSystem, share: f64): void {
  for (let i = 0; i < system.steps.length; i++)
    system.changes.at(i).addScaled(system.steps.at(i), share);
  for (let i = 0; i < system.rows.length; i++)
    system.rows.at(i).speed += share * system.rows.at(i).stepSpeed;
}
