import { FloatWide } from "../math/float-wide";
import { scratch } from "../state/scratch";
import { state } from "../state/state";

/** Starts a substep: free particles gain speed from gravity, and all move on. */
export function predictParticles(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const points = body.points;
  const velocities = body.velocities;
  const accelerations = body.accelerations;
  const starts = body.starts;
  const time = scratch.soft.substep;
  const gain = state.gravity.scale(time * body.gravityScale);
  const kick = FloatWide.of(gain.x, gain.y, gain.z, 0);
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
export function correctVelocities(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const points = body.points;
  const velocities = body.velocities;
  const starts = body.starts;
  const time = scratch.soft.substep;
  const rate = FloatWide.of(1, 1, 1, 0).times(1 / time);
  for (let i = begin; i < end; i++) {
    const velocity = velocities.at(i).wide;
    const predicted = starts.at(i).wide.add(velocity.times(time));
    velocity.copy(velocity.addScaled(points.at(i).wide.sub(predicted), rate));
  }
}
