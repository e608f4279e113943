// Viscosity. Unlike a body's damping, it works by strain and not by mass, so it also stills a bounce
// or a heavy load.
import { FloatWide } from "../math/float-wide";
import { view } from "../math/scalar";
import { scratch } from "../state/scratch";
import { PointOffsets, PointWide } from "./point";

export class DashpotBlock {
  a: PointOffsets;
  b: PointOffsets;
  /** In N·s/m. */
  resistance: FloatWide;
}

/** Takes back part of what each length has changed by in the substep. A turn changes none. */
export function solveDashpots(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const points = body.points;
  const starts = body.starts;
  const blocks = view<Span<DashpotBlock>>(body.model.dashpots.blocks);
  for (let i = begin; i < end; i++) {
    const block = blocks.at(i);
    const a = PointWide.gather(points, block.a);
    const b = PointWide.gather(points, block.b);
    const span = b.vector.sub(a.vector);
    const before = PointWide.gather(starts, block.b).vector.sub(
      PointWide.gather(starts, block.a).vector,
    );
    const middle = span.add(before);
    const grip = block.resistance.times(scratch.soft.substep);
    const give = grip.mul(a.weight.add(b.weight)).plus(1).mul(middle.lengthSquared());
    const pull = middle.dot(span.sub(before)).mul(grip).mul(give.inverseOrZero());
    a.pushed(middle, pull).scatter(points, block.a);
    b.pushed(middle, pull.negate()).scatter(points, block.b);
  }
}
