// A pass of constraints carries a load one segment along, which leaves a long strand stretchy and a
// stiff one limp. So each substep is a Newton step of backward Euler on a whole strand, one a lane:
//   (M + h² K) move = h² force,  energy = Σ EA/2l (|e| − l)² + Σ EI/2ℓ |e₊/l₊ − e₋/l₋|²
// K joins each particle to two on either side, so the solution takes linear time.
import { CholeskyWide } from "../math/cholesky-wide";
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf, square, view } from "../math/scalar";
import { Mat3Wide, Vec3Wide } from "../math/vec3-wide";
import { parallel, Task } from "../parallel";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { Point, PointOffsets, PointWide } from "./point";
import { SoftBody } from "./records";
import { STIFFEST_STRAND } from "./tuning";

/** One particle's row of the system, for four strands. */
export class StrandRow {
  point: PointWide;
  /** Its blocks of M + h² K: with itself, with the next particle, and with the one after that. */
  own: Mat3Wide;
  next: Mat3Wide;
  afterNext: FloatWide;
  /** The right-hand side, and in the end the move. */
  load: Vec3Wide;
  factor: CholeskyWide;
  /** Of the segment to the next particle: its present span, and at rest. */
  span: Vec3Wide;
  length: FloatWide;
  /** How much too long that was when the substep began. */
  stretchBefore: FloatWide;
  /** The greatest h² K that leaves the particle's mass some digits beside it. */
  stiffest: FloatWide;
  at: PointOffsets;
}

/** Rows of zeros past the end spare the loops their last cases. */
const SPARE_ROWS = 2;

export function solveAllStrands(body: SoftBody): void {
  const strands = body.model.strands;
  const blocks = (strands.count + LANES - 1) / LANES;
  if (blocks == 0) return;
  scratch.soft.strandRows.reset(blocks * (strands.segments + 1 + SPARE_ROWS));
  parallel(Task.SolveStrands, 0, blocks);
}

export function solveStrands(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const segments = body.model.strands.segments;
  // The range's first block lends its rows to the others, while they are in the cache.
  const first = scratch.soft.strandRows.at(begin * (segments + 1 + SPARE_ROWS));
  const rows = view<Span<StrandRow>>(addressOf(first));
  memory.fill(addressOf(rows.at(segments + 1)), 0, usize(SPARE_ROWS) * sizeOf<StrandRow>());
  for (let block = begin; block < end; block++) {
    loadRows(body, block, rows);
    addStretch(body, rows);
    addBend(body, rows);
    eliminate(rows, segments);
    moveParticles(body.points, rows, segments);
  }
}

function loadRows(body: SoftBody, block: i32, rows: Span<StrandRow>): void {
  const strands = body.model.strands;
  const restAfter = Vec3Wide.zero();
  const startAfter = Vec3Wide.zero();
  for (let i = strands.segments; i >= 0; i--) {
    const row = rows.at(i);
    // Idle lanes repeat the last strand.
    for (let lane = 0; lane < LANES; lane++) {
      const particle = min(block * LANES + lane, strands.count - 1) * (strands.segments + 1) + i;
      row.at.bytes.put(lane, u32(particle) * u32(sizeOf<Point>()));
    }
    const rest = PointWide.gather(body.model.rest, row.at);
    const start = PointWide.gather(body.starts, row.at).vector;
    row.point = PointWide.gather(body.points, row.at);
    row.own = Mat3Wide.scaling(row.point.weight.inverseOrZero());
    row.next = Mat3Wide.scaling(FloatWide.zero());
    row.afterNext = FloatWide.zero();
    row.load = Vec3Wide.zero();
    row.span = rows.at(i + 1).point.vector.sub(row.point.vector);
    row.length = restAfter.sub(rest.vector).length();
    row.stretchBefore = startAfter.sub(start).length().sub(row.length);
    row.stiffest = FloatWide.splat(STIFFEST_STRAND).div(rest.weight);
    restAfter.copy(rest.vector);
    startAfter.copy(start);
  }
}

/**
 * Tension also resists moves across a segment, and without that a taut strand overshoots. It is
 * taken from before the substep, or from the whole strand if that is being pulled tighter. The
 * present stretch of one segment would not do: beside a pin, that is mostly the fall of one substep.
 */
function addStretch(body: SoftBody, rows: Span<StrandRow>): void {
  const strands = body.model.strands;
  const timeSquared = square(scratch.soft.substep);
  const total = FloatWide.splat(-2 * state.gravity.length() * timeSquared);
  for (let i = 0; i < strands.segments; i++)
    total.copy(total.add(rows.at(i).span.length()).sub(rows.at(i).length));
  const meanStretch = total.times(1 / f32(strands.segments)).max(FloatWide.zero());
  for (let i = 0; i < strands.segments; i++) {
    const row = rows.at(i);
    const after = rows.at(i + 1);
    const stiffness = FloatWide.splat(strands.stretch * timeSquared)
      .div(row.length)
      .min(row.stiffest.max(after.stiffest));
    const present = row.span.length();
    const along = row.span.normalize();
    const across = row.stretchBefore.max(meanStretch).div(present.max(row.length));
    const sideways = stiffness.mul(across.min(FloatWide.splat(1)));
    const block = Mat3Wide.outer(along, along.scale(stiffness.sub(sideways)));
    block.addToDiagonal(sideways);
    const pull = along.scale(stiffness.mul(present.sub(row.length)));
    row.own = row.own.add(block);
    after.own = after.own.add(block);
    row.next = row.next.sub(block);
    row.load = row.load.add(pull);
    after.load = after.load.sub(pull);
  }
}

function addBend(body: SoftBody, rows: Span<StrandRow>): void {
  const strands = body.model.strands;
  const rigidity = FloatWide.splat(strands.bend * square(scratch.soft.substep));
  for (let i = 1; i < strands.segments; i++) {
    const before = rows.at(i - 1);
    const row = rows.at(i);
    const after = rows.at(i + 1);
    // The bend is spread over half of each segment, unless that is pinned at both ends: a clamp.
    const spread = before.length
      .where(before.point.weight.add(row.point.weight).positive())
      .add(row.length.where(row.point.weight.add(after.point.weight).positive()))
      .times(0.5);
    const first = FloatWide.splat(1).div(before.length);
    const last = FloatWide.splat(1).div(row.length);
    const middle = first.add(last).negate();
    const stiffness = rigidity
      .mul(spread.inverseOrZero())
      .min(row.stiffest.mul(before.length).mul(row.length));
    const moment = before.span.scale(first).sub(row.span.scale(last)).scale(stiffness);
    before.load = before.load.addScaled(moment, first);
    row.load = row.load.addScaled(moment, middle);
    after.load = after.load.addScaled(moment, last);
    before.own.addToDiagonal(stiffness.mul(first).mul(first));
    row.own.addToDiagonal(stiffness.mul(middle).mul(middle));
    after.own.addToDiagonal(stiffness.mul(last).mul(last));
    before.next.addToDiagonal(stiffness.mul(first).mul(middle));
    row.next.addToDiagonal(stiffness.mul(middle).mul(last));
    before.afterNext = stiffness.mul(first).mul(last);
  }
}

/** Block Cholesky. A pinned particle's factor is zero, which leaves it out. */
function eliminate(rows: Span<StrandRow>, segments: i32): void {
  for (let i = 0; i <= segments; i++) {
    const row = rows.at(i);
    const after = rows.at(i + 1);
    const last = rows.at(i + 2);
    row.factor = CholeskyWide.of(row.own, row.point.weight.inverseOrZero());
    row.next = row.factor.solveColumns(row.next);
    row.load = row.factor.solve(row.load);
    const far = row.factor.solveColumns(Mat3Wide.scaling(row.afterNext));
    after.own = after.own.sub(row.next.transposedMul(row.next));
    after.next = after.next.sub(row.next.transposedMul(far));
    last.own = last.own.sub(far.transposedMul(far));
    after.load = after.load.sub(row.next.applyTransposed(row.load));
    last.load = last.load.sub(far.applyTransposed(row.load));
  }
}

function moveParticles(points: Span<Point>, rows: Span<StrandRow>, segments: i32): void {
  for (let i = segments; i >= 0; i--) {
    const row = rows.at(i);
    const near = row.next.apply(rows.at(i + 1).load);
    const far = row.factor.solve(rows.at(i + 2).load.scale(row.afterNext));
    row.load = row.factor.solveTransposed(row.load.sub(near).sub(far));
    new PointWide(row.point.vector.add(row.load), row.point.weight).scatter(points, row.at);
  }
}
