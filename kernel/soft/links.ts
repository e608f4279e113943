import { square, TINY, view } from "../math/scalar";
import { scratch } from "../state/scratch";
import { PointWide } from "./point";
import { LinkBlock } from "./records";

/** C = |b − a| − length, and λ = −C / (wa + wb + compliance / h²). */
export function solveLinks(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const points = body.points;
  const blocks = view<Span<LinkBlock>>(body.model.links.blocks);
  const rateSquared: f32 = 1 / square(scratch.soft.substep);
  for (let i = begin; i < end; i++) {
    const block = blocks.at(i);
    const a = PointWide.gather(points, block.a);
    const b = PointWide.gather(points, block.b);
    const span = b.vector.sub(a.vector);
    const length = span.length();
    const give = a.weight.add(b.weight).add(block.compliance.times(rateSquared));
    const pull = length.sub(block.length).div(give.mul(length).plus(TINY)).where(give.positive());
    a.pushed(span, pull).scatter(points, block.a);
    b.pushed(span, pull.negate()).scatter(points, block.b);
  }
}
