// Within a step, a velocity is that of the last substep, so it lags half of one behind (leapfrog).
import { FloatWide } from "../math/float-wide";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { MAX_SPEED } from "../tuning";
import { SoftBody } from "./records";

function gravityKick(body: SoftBody): FloatWide {
  const gain = state.gravity.scale(scratch.soft.substep * body.gravityScale);
  return FloatWide.of(gain.x, gain.y, gain.z, 0);
}

/** Moves its velocities on by `substeps` of its fall, which makes free flight the exact parabola. */
export function staggerVelocities(body: SoftBody, substeps: f32): void {
  const gain = gravityKick(body).times(substeps * (1 - body.heldShare));
  for (let i = 0; i < body.model.particleCount; i++) {
    const velocity = body.velocities.at(i).wide;
    velocity.copy(velocity.add(gain));
  }
}

/** Starts a substep: free particles gain speed, and all move on. */
export function predictParticles(body: SoftBody, begin: i32, end: i32): void {
  const points = body.points;
  const velocities = body.velocities;
  const accelerations = body.accelerations;
  const starts = body.starts;
  const time = scratch.soft.substep;
  const kick = gravityKick(body);
  for (let i = begin; i < end; i++) {
    const point = points.at(i).wide;
    const velocity = velocities.at(i).wide;
    if (points.at(i).weight > 0)
      velocity.copy(velocity.add(kick).add(accelerations.at(i).wide.times(time)));
    starts.at(i).wide.copy(point);
    point.copy(point.add(velocity.times(time)));
  }
}

/**
 * Ends a substep: what the constraints moved a particle by becomes speed. Taking the whole move
 * over the time instead would round gravity away.
 */
export function correctVelocities(body: SoftBody, begin: i32, end: i32): void {
  const points = body.points;
  const velocities = body.velocities;
  const starts = body.starts;
  const time = scratch.soft.substep;
  const rate = FloatWide.of(1, 1, 1, 0).times(1 / time);
  const most = FloatWide.splat(MAX_SPEED);
  for (let i = begin; i < end; i++) {
    const velocity = velocities.at(i).wide;
    const predicted = starts.at(i).wide.add(velocity.times(time));
    velocity.copy(velocity.addScaled(points.at(i).wide.sub(predicted), rate).limit(most));
  }
}
