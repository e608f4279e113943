// Bending. A hinge stores ½ k θ², where θ is how far its two triangles have folded from rest.
import { FloatWide } from "../math/float-wide";
import { view } from "../math/scalar";
import { PointOffsets, PointWide } from "./point";
import { SoftBody } from "./records";
import { MOST_HINGE_TURN } from "./tuning";

/** The ends of the shared edge, and the two far corners. */
export class HingeCorners {
  start: PointOffsets;
  end: PointOffsets;
  left: PointOffsets;
  right: PointOffsets;
}

export class CurvedHingeBlock {
  at: HingeCorners;
  compliance: FloatWide;
  /** Of the angle at rest. */
  sine: FloatWide;
  cosine: FloatWide;
}

/**
 * XPBD's 1 / (w + compliance / h²), with a correction. In a smooth bend, the hinges solved before
 * this one have undone half of w, and the rest would make a sheet limper the finer it is.
 */
export function stiffnessOf(weight: FloatWide, compliance: FloatWide): FloatWide {
  const give = compliance.add(weight.times(0.5));
  return give.max(weight).inverseOrZero();
}

/** By the signed angle between the normals, with the gradients of Bridson et al. 2003. */
export function solveCurvedHinges(body: SoftBody, begin: i32, finish: i32): void {
  const points = body.points;
  const scale = body.hingePasses.complianceScale / f32(body.hingePeriod);
  const blocks = view<Span<CurvedHingeBlock>>(body.model.curvedHinges.blocks);
  for (let i = begin; i < finish; i++) {
    const block = blocks.at(i);
    const start = PointWide.gather(points, block.at.start);
    const end = PointWide.gather(points, block.at.end);
    const left = PointWide.gather(points, block.at.left);
    const right = PointWide.gather(points, block.at.right);
    const edge = end.vector.sub(start.vector);
    const toLeft = left.vector.sub(start.vector);
    const toRight = right.vector.sub(start.vector);
    const leftNormal = edge.cross(toLeft);
    const rightNormal = toRight.cross(edge);
    const length = edge.length();
    const sine = leftNormal.dot(toRight).mul(length);
    const cosine = leftNormal.dot(rightNormal);
    const angle = sine
      .mul(block.cosine)
      .sub(cosine.mul(block.sine))
      .atan2(cosine.mul(block.cosine).addScaled(sine, block.sine));

    const byLeft = leftNormal.scale(length.mul(leftNormal.lengthSquared().inverseOrZero()));
    const byRight = rightNormal.scale(length.mul(rightNormal.lengthSquared().inverseOrZero()));
    const along = edge.scale(edge.lengthSquared().inverseOrZero().negate());
    const byEnd = byLeft.scale(toLeft.dot(along)).addScaled(byRight, toRight.dot(along));
    const byStart = byEnd.add(byLeft).add(byRight).negate();
    const weight = start.weight
      .mul(byStart.lengthSquared())
      .addScaled(end.weight, byEnd.lengthSquared())
      .addScaled(left.weight, byLeft.lengthSquared())
      .addScaled(right.weight, byRight.lengthSquared());
    const moment = angle
      .mul(stiffnessOf(weight, block.compliance.times(scale)))
      .limit(weight.inverseOrZero().times(MOST_HINGE_TURN))
      .negate();
    start.pushed(byStart, moment).scatter(points, block.at.start);
    end.pushed(byEnd, moment).scatter(points, block.at.end);
    left.pushed(byLeft, moment).scatter(points, block.at.left);
    right.pushed(byRight, moment).scatter(points, block.at.right);
  }
}
