// Each constraint pulls from where the others have left the particles, so together they leave a small
// torque. Cloth that hangs from one point, or from a plumb line, would twirl with it for ever.
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf, TINY, view } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { isInHand } from "./holds";
import { arePinsAlong, firstPinned } from "./pins";
import { hasSteadyMasses } from "./plan-passes";
import { PointWide } from "./point";
import { SoftBody } from "./records";
import { PIN_SLACK } from "./tuning";

/** Follows the constraints, and takes back the turn that they gave the body about its pins. */
export function undoTwirl(body: SoftBody): void {
  if (body.pins.count == 0 || body.model.linkCount == 0) return;
  const down = state.gravity.normalize();
  if (arePinsAlong(body, down, PIN_SLACK) && hasSteadyMasses(body) && !isInHand(body))
    turnBack(body, firstPinned(body), down);
}

function turnBack(body: SoftBody, pin: Vec3, down: Vec3): void {
  const masses = view<Span<FloatWide>>(addressOf(body.model.masses));
  const points = body.points;
  const pivot = Vec3Wide.splat(pin);
  const axis = Vec3Wide.splat(down);
  const whirl = FloatWide.zero();
  const inertia = FloatWide.zero();
  for (let i = 0; i < body.particles.count; i += LANES) {
    const point = PointWide.load(points, i).vector;
    const flight = PointWide.load(body.velocities, i).vector.times(scratch.soft.substep);
    const move = point.sub(PointWide.load(body.starts, i).vector.add(flight));
    const round = axis.cross(point.sub(pivot));
    whirl.copy(whirl.addScaled(round.dot(move), masses.at(i / LANES)));
    inertia.copy(inertia.addScaled(round.lengthSquared(), masses.at(i / LANES)));
  }
  const back = axis.times(-whirl.sum() / (inertia.sum() + TINY));
  for (let i = 0; i < body.particles.count; i += LANES) {
    const point = PointWide.load(points, i);
    const move = back.cross(point.vector.sub(pivot)).where(point.weight.positive());
    new PointWide(point.vector.add(move), point.weight).store(points, i);
  }
}
