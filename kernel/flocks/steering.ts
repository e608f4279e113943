// The forces that do not come from neighbours. Each is an acceleration, for four boids.
import { FloatWide, LANES } from "../math/float-wide";
import { TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { BoidDice } from "./chance";
import { Boids, Flock } from "./flock";
import { followPath } from "./path";
import { STEERING_RATE, WANDER_SHARE } from "./tuning";

export function saturate(value: FloatWide): FloatWide {
  return value.max(FloatWide.zero()).min(FloatWide.splat(1));
}

/** Reynolds's steering: the velocity wanted, less the velocity. */
function steerTo(wanted: Vec3Wide, boids: Boids, weight: f32): Vec3Wide {
  return wanted.sub(boids.velocity).times(STEERING_RATE * weight);
}

export function seekForce(flock: Flock, boids: Boids): Vec3Wide {
  const way = flock.level(Vec3Wide.splat(flock.seek.point).sub(boids.position));
  const share = saturate(way.length().times(1 / (flock.seek.radius + TINY)));
  return steerTo(way.normalize().scale(share.times(flock.maxSpeed)), boids, flock.seek.weight);
}

export function fleeForce(flock: Flock, boids: Boids): Vec3Wide {
  const away = boids.position.sub(Vec3Wide.splat(flock.flee.point));
  const depth = away
    .length()
    .times(-1 / flock.flee.radius)
    .plus(1);
  const wanted = flock.level(away).normalize().times(flock.maxSpeed);
  return steerTo(wanted, boids, flock.flee.weight).scale(saturate(depth.times(2)));
}

export function pathForce(flock: Flock, boids: Boids): Vec3Wide {
  const ways = Vec3Wide.zero();
  const way = Vec3.zero();
  for (let lane = 0; lane < LANES; lane++) {
    const leg = followPath(flock, boids.position.lane(lane), i32(boids.leg.lane(lane)), way);
    boids.leg.setLane(lane, f32(leg));
    ways.setLane(lane, way);
  }
  return steerTo(flock.level(ways).normalize().times(flock.cruiseSpeed), boids, flock.pathWeight);
}

/** A smooth curve through random vectors. It depends on the time, and not on the step. */
export function wanderForce(flock: Flock, block: i32): Vec3Wide {
  const dice = BoidDice.of(flock.seed, block * LANES);
  const time = dice.share().plus(flock.whimShare);
  const whole = new FloatWide(f32x4.floor(time.lanes));
  const whim = i32x4.add(i32x4.splat(flock.whim), i32x4.trunc_sat_f32x4_s(whole.lanes));
  const from = dice.after(whim).vector();
  const to = dice.after(i32x4.add(whim, i32x4.splat(1))).vector();
  const t = time.sub(whole);
  const eased = t.mul(t).mul(t.times(-2).plus(3));
  return from.addScaled(to.sub(from), eased).times(flock.wander * WANDER_SHARE * flock.maxForce);
}
