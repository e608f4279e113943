// What keeps a body's numbers sound from step to step.
import { Bounds } from "../math/bounds";
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf, HUGE, square } from "../math/scalar";
import { state } from "../state/state";
import { MAX_DISTANCE } from "../tuning";
import { boundsBetween, Point, PointWide } from "./point";
import { SoftBody } from "./records";
import { updateSoftRest } from "./sleep";

/** Moves the origin to the body once the body has left it, as f32 is finest near 0. */
export function recenter(body: SoftBody): void {
  const center = body.bounds.center();
  if (center.lengthSquared() <= 0.25 * body.bounds.size().lengthSquared()) return;
  const origin = body.origin.add(center);
  const shift = origin.sub(body.origin);
  body.origin = origin;
  body.bounds = new Bounds(body.bounds.low.sub(shift), body.bounds.high.sub(shift));
  for (let i = 0; i < body.model.particleCount; i++)
    body.points.at(i).vector = body.points.at(i).vector.sub(shift);
}

/** Measures what the step did. One that gave a number that is not finite is undone. */
export function finishBody(body: SoftBody): void {
  const points = body.points;
  const previous = body.previous;
  const bytes = usize(body.particles.count) * sizeOf<Point>();
  memory.fill(addressOf(body.accelerations), 0, bytes);
  const farthest = FloatWide.zero();
  const sum = FloatWide.zero();
  for (let i = 0; i < body.particles.count; i += LANES) {
    const path = PointWide.load(points, i).vector.sub(PointWide.load(previous, i).vector);
    farthest.copy(farthest.max(path.lengthSquared()));
    sum.copy(sum.add(path.lengthSquared()));
  }
  if (!(sum.sum() + body.origin.lengthSquared() < square(MAX_DISTANCE))) {
    memory.copy(addressOf(points), addressOf(previous), bytes);
    memory.fill(addressOf(body.velocities), 0, bytes);
    memory.fill(addressOf(body.hingeEchoes), 0, bytes);
    memory.fill(addressOf(body.yarnEchoes), 0, bytes);
    body.heldShare = 1;
  }
  body.burden.endStep();
  body.bounds = boundsOf(points, body.model.particleCount);
  const fastest = sqrt(farthest.greatest()) / state.stepTime;
  const usual = sqrt(sum.sum() / f32(body.model.particleCount)) / state.stepTime;
  updateSoftRest(body, fastest, usual);
}

function boundsOf(points: Span<Point>, count: i32): Bounds {
  const low = FloatWide.splat(HUGE);
  const high = FloatWide.splat(-HUGE);
  for (let i = 0; i < count; i++) {
    low.copy(low.min(points.at(i).wide));
    high.copy(high.max(points.at(i).wide));
  }
  return boundsBetween(low, high);
}
