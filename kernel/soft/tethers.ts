// Long-range attachments (Kim et al. 2012): no particle gets farther from a pin than the cloth
// between them reaches. They carry a load that gathers on a few pins, which no one yarn does.
import { FloatWide, LANES } from "../math/float-wide";
import { view } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { scratch } from "../state/scratch";
import { Point, PointOffsets, PointWide } from "./point";
import { SoftBody } from "./records";

/** Enough for a hammock's corners. */
export const MAX_TETHERS = 4;

/** One tether each of four particles in a row. */
export class TetherBlock {
  pin: PointOffsets;
  reach: FloatWide;
}

/** JavaScript derives them from a body's model and pins. */
export class Tethers {
  blocks: usize;
  perParticle: i32;
}

/** Over blocks of four particles. Threads may share them only if no pin has weight. */
export function solveTethers(body: SoftBody, begin: i32, end: i32): void {
  const points = body.points;
  const tethers = scratch.soft.tethers.at(body.index);
  const count = tethers.perParticle;
  for (let block = begin; block < end; block++) {
    for (let i = 0; i < count; i++) {
      const tether = view<Span<TetherBlock>>(tethers.blocks).at(count * block + i);
      const point = PointWide.load(points, LANES * block);
      const pin = PointWide.gather(points, tether.pin);
      const span = point.vector.sub(pin.vector);
      const isTaut = span.lengthSquared().above(tether.reach.mul(tether.reach));
      if (isTaut.bits() == 0) continue;
      // All four lanes may be pulling on one pin.
      const weight = point.weight.add(pin.weight.times(f32(LANES)));
      const pull = tether.reach
        .div(span.length())
        .plus(-1)
        .mul(weight.inverseOrZero())
        .where(isTaut);
      point.pushed(span, pull).store(points, LANES * block);
      if (pin.weight.positive().bits() != 0)
        pullPins(points, tether.pin, span.scale(pull.mul(pin.weight)));
    }
  }
}

function pullPins(points: Span<Point>, at: PointOffsets, back: Vec3Wide): void {
  const moves = PointWide.transpose(back.x, back.y, back.z, FloatWide.zero());
  at.of(points, 0).copy(at.of(points, 0).sub(moves.vector.x));
  at.of(points, 1).copy(at.of(points, 1).sub(moves.vector.y));
  at.of(points, 2).copy(at.of(points, 2).sub(moves.vector.z));
  at.of(points, 3).copy(at.of(points, 3).sub(moves.weight));
}
