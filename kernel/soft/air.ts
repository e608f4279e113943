// With w the air's velocity past a surface and α their angle, the coefficients of drag and lift are
// drag · sin²α + skin friction and lift · sin α cos α. A strand feels only the flow across it.
import { FloatWide, LANES } from "../math/float-wide";
import { clamp, greater, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { parallel, Task } from "../parallel";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { advanceGusts } from "./gusts";
import { PointWide } from "./point";
import { SoftBody } from "./records";
import { AIR_REFRESH, AIR_SKEW, SKIN_FRICTION } from "./tuning";

/** Once a step: finds the wind, and how often its force must be measured again. */
export function beginAir(body: SoftBody): void {
  const air = body.model.air;
  if (air.density == 0) return;
  const soft = scratch.soft;
  soft.winds.resize(state.softPoints.length);
  soft.airForces.resize(state.softPoints.length);
  soft.airPeriods.resize(state.softBodies.length);
  if (air.hasGusts && body.breeze.wind.lengthSquared() > 0) {
    advanceGusts(body);
    // Asleep in a lull, it would miss the next gust.
    body.restTime = 0;
  }
  parallel(Task.SampleWind, 0, body.particles.count / LANES);

  const fastest = FloatWide.zero();
  for (let first = 0; first < body.particles.count; first += LANES)
    fastest.copy(fastest.max(flowPast(body, first).lengthSquared()));
  const speed = sqrt(fastest.greatest()) + state.gravity.length() * state.stepTime;
  const braking = air.density * air.lightness * greater(air.drag, air.lift);
  const time = AIR_REFRESH / (speed * greater(braking, 1 / air.spacing) + TINY);
  soft.airPeriods.put(body.index, i32(clamp(time / soft.substep, 1, f32(soft.substeps))));
}

/** Each substep, before the particles move. */
export function blow(body: SoftBody): void {
  if (body.model.air.density == 0) return;
  const soft = scratch.soft;
  if ((soft.substepNumber - 1) % soft.airPeriods.at(body.index) == 0)
    parallel(Task.MeasureAir, 0, body.particles.count / LANES);
  parallel(Task.PushByAir, 0, body.model.particleCount);
}

function flowPast(body: SoftBody, first: i32): Vec3Wide {
  return PointWide.load(body.winds, first).vector.sub(
    PointWide.load(body.velocities, first).vector,
  );
}

/** The force on each particle. It counts in blocks. */
export function measureAir(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const air = body.model.air;
  const points = body.points;
  const isStrand = body.model.triangleCount == 0;
  const time = scratch.soft.substep * f32(scratch.soft.airPeriods.at(body.index));
  const skin = SKIN_FRICTION * air.drag;
  const skew = Vec3Wide.splat(new Vec3(0.48, 0.6, 0.64).scale(AIR_SKEW));
  for (let block = begin; block < end; block++) {
    const sail = air.sails.at(block);
    const flow = flowPast(body, block * LANES);
    flow.copy(flow.add(flow.cross(skew)));
    const speed = flow.length();
    // A strand's tangent, or a surface's normal.
    const axis = PointWide.gather(points, sail.right).vector.sub(
      PointWide.gather(points, sail.left).vector,
    );
    if (!isStrand) {
      const above = PointWide.gather(points, sail.above).vector;
      axis.copy(axis.cross(above.sub(PointWide.gather(points, sail.below).vector)));
    }
    const size = axis.length();
    const unit = axis.scale(size.inverseOrZero());
    const push = flow.scale(speed.times(skin));
    if (isStrand) {
      const across = flow.reject(unit);
      push.copy(push.addScaled(across, across.length().times(air.drag - skin)));
    } else {
      const onto = flow.dot(unit);
      const unlifted = onto
        .mul(onto)
        .div(speed.plus(TINY))
        .times(air.drag - skin - air.lift);
      push.copy(push.addScaled(flow, unlifted).addScaled(unit, onto.mul(speed).times(air.lift)));
    }
    const force = push.scale(size.mul(sail.exposure).times(air.density / 2));
    // No more than leaves the flow as fast as it was: |w − Δv| ≤ |w|, with a half to spare.
    const lightness = PointWide.load(body.model.rest, block * LANES).weight.times(time);
    const most = force.dot(flow).div(force.lengthSquared().mul(lightness).plus(TINY));
    const held = force.scale(FloatWide.splat(1).min(most));
    new PointWide(held, FloatWide.zero()).store(body.airForces, block * LANES);
  }
}

export function pushByAir(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const points = body.points;
  const velocities = body.velocities;
  const forces = body.airForces;
  const time = scratch.soft.substep;
  for (let i = begin; i < end; i++) {
    const velocity = velocities.at(i).wide;
    velocity.copy(velocity.add(forces.at(i).wide.times(time * points.at(i).weight)));
  }
}
