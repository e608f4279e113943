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
import { Point, PointOffsets, PointWide } from "./point";
import { SoftBody } from "./records";
import { SLACK_STRAND, STIFFEST_STRAND } from "./tuning";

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
  /** Its stiffness times h², along it and across it. */
  stiffness: FloatWide;
  sideways: FloatWide;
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
    // Tension also resists moves across a segment, and without that a taut strand overshoots. A
    // first solution finds it. The present stretch would not do, as contacts add to that.
    for (let pass = 0; pass < 2; pass++) {
      addStretch(rows, segments);
      addBend(body, rows);
      eliminate(rows, segments);
      substitute(rows, segments);
      if (pass > 0 || !findTensions(rows, segments)) break;
    }
    for (let i = 0; i <= segments; i++) {
      const row = rows.at(i);
      new PointWide(row.point.vector.add(row.load), row.point.weight).scatter(body.points, row.at);
    }
  }
}

function loadRows(body: SoftBody, block: i32, rows: Span<StrandRow>): void {
  const strands = body.model.strands;
  const restAfter = Vec3Wide.zero();
  const rigidity = FloatWide.splat(strands.stretch * square(scratch.soft.substep));
  for (let i = strands.segments; i >= 0; i--) {
    const row = rows.at(i);
    // Idle lanes repeat the last strand.
    for (let lane = 0; lane < LANES; lane++) {
      const particle = min(block * LANES + lane, strands.count - 1) * (strands.segments + 1) + i;
      row.at.bytes.put(lane, u32(particle) * u32(sizeOf<Point>()));
    }
    const rest = PointWide.gather(body.model.rest, row.at);
    row.point = PointWide.gather(body.points, row.at);
    row.span = rows.at(i + 1).point.vector.sub(row.point.vector);
    row.length = restAfter.sub(rest.vector).length();
    row.stiffest = FloatWide.splat(STIFFEST_STRAND).div(rest.weight);
    row.stiffness = rigidity.div(row.length).min(row.stiffest.max(rows.at(i + 1).stiffest));
    row.sideways = FloatWide.zero();
    restAfter.copy(rest.vector);
  }
}

/** Starts the system with the masses and the segments. */
function addStretch(rows: Span<StrandRow>, segments: i32): void {
  for (let i = segments; i >= 0; i--) {
    const row = rows.at(i);
    const after = rows.at(i + 1);
    row.own = Mat3Wide.scaling(row.point.weight.inverseOrZero());
    row.next = Mat3Wide.scaling(FloatWide.zero());
    row.afterNext = FloatWide.zero();
    row.load = Vec3Wide.zero();
    if (i == segments) continue;
    const along = row.span.normalize();
    const block = Mat3Wide.outer(along, along.scale(row.stiffness.sub(row.sideways)));
    block.addToDiagonal(row.sideways);
    row.load = along.scale(row.stiffness.mul(row.span.length().sub(row.length)));
    row.own = row.own.add(block);
    row.next = row.next.sub(block);
    after.own = after.own.add(block);
    after.load = after.load.sub(row.load);
  }
}

/** True if any is large enough to matter. A thrust counts as a pull, or it would kink the strand. */
function findTensions(rows: Span<StrandRow>, segments: i32): bool {
  const most = FloatWide.zero();
  for (let i = 0; i < segments; i++) {
    const row = rows.at(i);
    const after = rows.at(i + 1);
    const gain = row.span.normalize().dot(after.load.sub(row.load));
    const strain = row.span.length().sub(row.length).add(gain).abs().div(row.length);
    row.sideways = row.stiffness.mul(strain.min(FloatWide.splat(1)));
    most.copy(most.max(row.sideways.mul(row.point.weight.add(after.point.weight))));
  }
  return most.greatest() > SLACK_STRAND;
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

function substitute(rows: Span<StrandRow>, segments: i32): void {
  for (let i = segments; i >= 0; i--) {
    const row = rows.at(i);
    const near = row.next.apply(rows.at(i + 1).load);
    const far = row.factor.solve(rows.at(i + 2).load.scale(row.afterNext));
    row.load = row.factor.solveTransposed(row.load.sub(near).sub(far));
  }
}
