// The hinges of a sheet that is flat at rest. They are linear in the positions (Bergou et al. 2006), so
// no fold or sliver can upset them, and all that depends on masses and stiffness is worked out ahead.
import { FloatWide } from "../math/float-wide";
import { view } from "../math/scalar";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { HingeCorners, stiffnessOf } from "./hinges";
import { Point } from "./point";
import { SoftBody } from "./records";

/** The fold is the sum of the other corners, from `start`, times their factors. That of `left` is 1. */
export class FlatHingeBlock {
  at: HingeCorners;
  compliance: FloatWide;
  endFactor: FloatWide;
  rightFactor: FloatWide;

  /** The three axes fare alike, and take a SIMD lane each, which saves turning points into columns. */
  solve(lane: i32, points: Span<Point>, yields: HingeYields, axes: FloatWide): void {
    const startAt = this.at.start.of(points, lane);
    const endAt = this.at.end.of(points, lane);
    const leftAt = this.at.left.of(points, lane);
    const rightAt = this.at.right.of(points, lane);
    const start = startAt.clone();
    const end = endAt.clone();
    const left = leftAt.clone();
    const right = rightAt.clone();
    const fold = end
      .sub(start)
      .times(this.endFactor.lane(lane))
      .add(left.sub(start))
      .add(right.sub(start).times(this.rightFactor.lane(lane)))
      .where(axes);
    startAt.copy(start.sub(fold.times(yields.start.lane(lane))));
    endAt.copy(end.sub(fold.times(yields.end.lane(lane))));
    leftAt.copy(left.sub(fold.times(yields.left.lane(lane))));
    rightAt.copy(right.sub(fold.times(yields.right.lane(lane))));
  }
}

/** How many times the fold each corner goes back by in a pass. */
export class HingeYields {
  start: FloatWide;
  end: FloatWide;
  left: FloatWide;
  right: FloatWide;
}

/** Before the substeps. */
export function reserveHingeYields(): void {
  const soft = scratch.soft;
  soft.firstHingeYields.reset(state.softBodies.length);
  let count = 0;
  for (let i = 0; i < soft.awake.length; i++) {
    soft.firstHingeYields.put(soft.awake.at(i), count);
    count += state.softBodies.at(soft.awake.at(i)).model.flatHinges.blockCount;
  }
  soft.hingeYields.reset(count);
}

function yieldsOf(body: SoftBody): Span<HingeYields> {
  return scratch.soft.hingeYields.itemsFrom(scratch.soft.firstHingeYields.at(body.index));
}

/** Holds until the body's masses or its passes change. */
export function weighFlatHinges(body: SoftBody, begin: i32, finish: i32): void {
  const points = body.points;
  const scale = body.hingePasses.complianceScale / f32(body.hingePeriod);
  const blocks = view<Span<FlatHingeBlock>>(body.model.flatHinges.blocks);
  const yields = yieldsOf(body);
  for (let i = begin; i < finish; i++) {
    const block = blocks.at(i);
    const startFactor = block.endFactor.add(block.rightFactor).plus(1).negate();
    const start = block.at.start.weights(points).mul(startFactor);
    const end = block.at.end.weights(points).mul(block.endFactor);
    const left = block.at.left.weights(points);
    const right = block.at.right.weights(points).mul(block.rightFactor);
    const weight = start
      .mul(startFactor)
      .addScaled(end, block.endFactor)
      .add(left)
      .addScaled(right, block.rightFactor);
    const stiffness = stiffnessOf(weight, block.compliance.times(scale));
    yields.at(i).start = start.mul(stiffness);
    yields.at(i).end = end.mul(stiffness);
    yields.at(i).left = left.mul(stiffness);
    yields.at(i).right = right.mul(stiffness);
  }
}

export function solveFlatHinges(body: SoftBody, begin: i32, finish: i32): void {
  const points = body.points;
  const blocks = view<Span<FlatHingeBlock>>(body.model.flatHinges.blocks);
  const yields = yieldsOf(body);
  const axes = FloatWide.of(1, 1, 1, 0).positive();
  for (let i = begin; i < finish; i++) {
    blocks.at(i).solve(0, points, yields.at(i), axes);
    blocks.at(i).solve(1, points, yields.at(i), axes);
    blocks.at(i).solve(2, points, yields.at(i), axes);
    blocks.at(i).solve(3, points, yields.at(i), axes);
  }
}
