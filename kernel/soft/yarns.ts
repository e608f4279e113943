// Links are chained into yarns, and each yarn is solved whole. One link at a time could be no
// stiffer than its particles' mass over the square of the substep, which for cloth is nearly nothing.
//
// Link i has the span s = p[i + 1] − p[i], and pulls its ends together by w · pull · s.
import { FloatWide } from "../math/float-wide";
import { TINY, view } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { scratch } from "../state/scratch";
import { Point, PointOffsets, PointWide } from "./point";
import { SoftBody } from "./records";
import { isHeap } from "./touch/heaps";
import { HEAP_LINK_PUSH, MOST_LINK_PUSH, TAUT_YARN, YIELD_RATIO } from "./tuning";

/** Bounds the work space, which is on the stack. */
export const MAX_YARN_PARTICLES = 384;

/** A particle of each of four yarns, and the link that leads to it. Its length is 0 if none does. */
export class YarnRow {
  at: PointOffsets;
  length: FloatWide;
  compliance: FloatWide;
}

/** Four yarns, one per lane. */
export class YarnBlock {
  firstRow: i32;
  rowCount: i32;
}

class Knot {
  point: PointWide;
  /** Of the link that leads here: pull = ownPull + coupling · the next link's pull. */
  ownPull: FloatWide;
  coupling: FloatWide;
  /** move = ownMove + follows · the last particle's move. In the end it holds the whole move. */
  ownMove: Vec3Wide;
  follows: FloatWide;
  /** Along the taut yarn, and its dot product with the move that the pulls alone would give. */
  tangent: Vec3Wide;
  /** In the end, how many tangents the move was made up by. */
  slide: FloatWide;
}

class Knots {
  all: Inline<Knot, typeof MAX_YARN_PARTICLES>;
}

export function solveYarns(body: SoftBody, begin: i32, end: i32): void {
  const blocks = view<Span<YarnBlock>>(body.model.yarns.blocks);
  const knots = new Knots();
  const mayBeStruck = scratch.softRigid.spreads.at(body.index).isNearDynamic != 0;
  const mostPush = isHeap(body) ? HEAP_LINK_PUSH : MOST_LINK_PUSH;
  for (let i = begin; i < end; i++) {
    const block = blocks.at(i);
    const rows = view<Span<YarnRow>>(
      body.model.yarnRows + usize(block.firstRow) * sizeOf<YarnRow>(),
    );
    eliminateLinks(body, rows, block.rowCount, knots.all);
    const isTaut = pullKnots(knots.all, block.rowCount, mostPush);
    moveParticles(body.points, rows, block.rowCount, knots.all);
    if (isTaut || mayBeStruck) keepMomentum(body.points, rows, block.rowCount, knots.all);
    if (body.effort.isMeasuring) body.effort.count(measureThrows(rows, block.rowCount, knots.all));
  }
}

/**
 * The forward half of Thomas's algorithm on XPBD's tridiagonal system for all of a yarn's links:
 * (wa + wb + compliance / h²) |s|² on the diagonal, −w s·s′ beside it, and |s| (|s| − length).
 */
function eliminateLinks(body: SoftBody, rows: Span<YarnRow>, count: i32, knots: Span<Knot>): void {
  const points = body.points;
  const scale = body.yarnPasses.complianceScale;
  const yielding = YIELD_RATIO * body.model.tearStrain;
  const lastSpan = Vec3Wide.zero();
  const inversePivot = FloatWide.zero();
  const ownPull = FloatWide.zero();
  knots.at(0).point = PointWide.gather(points, rows.at(0).at);
  for (let i = 1; i < count; i++) {
    const row = rows.at(i);
    const from = knots.at(i - 1).point;
    const to = PointWide.gather(points, row.at);
    const span = to.vector.sub(from.vector);
    const squared = span.lengthSquared();
    const weight = from.weight.add(to.weight).times(1 + body.effort.give);
    const compliance = row.compliance.times(scale);
    if (yielding > 0) {
      const strain = squared.sqrt().mul(row.length.inverseOrZero()).plus(-1);
      compliance.copy(compliance.max(compliance.mul(strain).times(1 / yielding)));
    }
    const diagonal = weight.add(compliance).mul(squared);
    const shared = from.weight.mul(span.dot(lastSpan));
    const excess = squared.sub(squared.sqrt().mul(row.length));
    knots.at(i - 1).coupling = shared.mul(inversePivot);
    const pivot = diagonal.sub(shared.mul(shared).mul(inversePivot));
    inversePivot.copy(pivot.inverseOrZero().where(row.length.positive()));
    ownPull.copy(excess.addScaled(shared, ownPull).mul(inversePivot));
    lastSpan.copy(span);
    knots.at(i).point = to;
    knots.at(i).ownPull = ownPull;
  }
  knots.at(count - 1).coupling = FloatWide.zero();
}

/**
 * Finds each link's pull, from the far end. A taut link pulls along the span that it will have, not
 * the one that it has, or a heavy load would throw light particles past the line between their
 * neighbours. That is a second tridiagonal system, which this eliminates on the way: all of the
 * yarn from a particle on moves it by `drift`, and yields to a pull on it by `weight`.
 * True if any of the four is very taut for its mass.
 */
function pullKnots(knots: Span<Knot>, count: i32, mostPush: f32): bool {
  const one = FloatWide.splat(1);
  const leastStay = one.clone();
  const pull = FloatWide.zero();
  const drift = Vec3Wide.zero();
  const lastTug = Vec3Wide.zero();
  const lastTautTug = Vec3Wide.zero();
  const weight = knots.at(count - 1).point.weight.clone();
  for (let i = count - 1; i > 0; i--) {
    const knot = knots.at(i);
    const from = knots.at(i - 1).point;
    const span = knot.point.vector.sub(from.vector);
    const least = FloatWide.splat(-mostPush).div(from.weight.add(knot.point.weight));
    pull.copy(knot.ownPull.addScaled(knot.coupling, pull).max(least));
    const tension = pull.max(FloatWide.zero());
    const resistance = one.addScaled(tension, weight);
    const stays = one.div(resistance);
    leastStay.copy(leastStay.min(stays));
    const tug = span.scale(pull);
    knot.ownMove = drift.sub(tug.scale(weight)).scale(stays);
    knot.follows = one.sub(stays);
    const tautTug = span.scale(tension);
    knot.tangent = tautTug.add(lastTautTug).scale(knot.point.weight);
    knot.slide = knot.tangent.dot(lastTug.sub(tug)).mul(knot.point.weight);
    lastTug.copy(tug);
    lastTautTug.copy(tautTug);
    const share = from.weight.div(resistance.addScaled(tension, from.weight));
    drift.copy(tug.addScaled(drift, tension).scale(share));
    weight.copy(share.mul(resistance));
  }
  const first = knots.at(0);
  first.ownMove = drift;
  first.follows = FloatWide.zero();
  first.tangent = lastTautTug.scale(first.point.weight);
  first.slide = first.tangent.dot(lastTug).mul(first.point.weight);
  return leastStay.least() < TAUT_YARN;
}

/** Tension should not hold back a move along the yarn, so that part is made up to the plain move. */
function moveParticles(
  points: Span<Point>,
  rows: Span<YarnRow>,
  count: i32,
  knots: Span<Knot>,
): void {
  const move = Vec3Wide.zero();
  for (let i = 0; i < count; i++) {
    const knot = knots.at(i);
    move.copy(knot.ownMove.addScaled(move, knot.follows));
    const lost = knot.slide.sub(knot.tangent.dot(move));
    const share = lost.div(knot.tangent.lengthSquared().plus(TINY));
    knot.slide = share;
    knot.ownMove = move.addScaled(knot.tangent, share);
    new PointWide(knot.point.vector.add(knot.ownMove), knot.point.weight).scatter(
      points,
      rows.at(i).at,
    );
  }
}

/**
 * In a bent yarn, what was made up adds momentum, by the square of the tension. The whole yarn gives
 * it back, and a pin's endless mass takes it all.
 */
function keepMomentum(
  points: Span<Point>,
  rows: Span<YarnRow>,
  count: i32,
  knots: Span<Knot>,
): void {
  const added = Vec3Wide.zero();
  const mass = FloatWide.zero();
  for (let i = 0; i < count; i++) {
    const knot = knots.at(i);
    const own = FloatWide.splat(1).div(knot.point.weight.plus(TINY));
    added.copy(added.addScaled(knot.tangent.scale(knot.slide), own));
    mass.copy(mass.add(own.where(rows.at(max(i, 1)).length.positive())));
  }
  const back = added.scale(mass.inverseOrZero());
  for (let i = 0; i < count; i++) {
    const point = knots.at(i).point;
    const move = knots.at(i).ownMove.sub(back.where(point.weight.positive()));
    new PointWide(point.vector.add(move), point.weight).scatter(points, rows.at(i).at);
  }
}

/** The sum of the squares of how far the solve moved each link's ends apart, in link lengths. */
function measureThrows(rows: Span<YarnRow>, count: i32, knots: Span<Knot>): f32 {
  const sum = FloatWide.zero();
  for (let i = 1; i < count; i++) {
    const change = knots.at(i).ownMove.sub(knots.at(i - 1).ownMove);
    const squared = change.scale(rows.at(i).length.inverseOrZero()).lengthSquared();
    sum.copy(sum.add(FloatWide.splat(1).min(squared)));
  }
  return sum.sum();
}
