import { FloatWide } from "../math/float-wide";
import { PI } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { Die, roll } from "./dice";
import { ParticlePool } from "./records";

/** The sine of an angle in whole turns, to 2e-7: Taylor's series over a quarter turn. */
export function sineOfTurns(turns: FloatWide): FloatWide {
  const near = turns.sub(turns.round());
  const folded = near.abs().min(near.abs().negate().plus(0.5)).withSignOf(near);
  const x = folded.times(2 * PI);
  const s = x.mul(x);
  const high = s
    .times(-1.0 / 39916800.0)
    .plus(1.0 / 362880.0)
    .mul(s)
    .plus(-1.0 / 5040.0);
  return high
    .mul(s)
    .plus(1.0 / 120.0)
    .mul(s)
    .plus(-1.0 / 6.0)
    .mul(s)
    .plus(1)
    .mul(x);
}

/** The unit vector at right angles to `axis`, so many turns round it. */
export function aroundAxis(axis: Vec3Wide, turns: FloatWide): Vec3Wide {
  const first = axis.perpendicular();
  return first
    .scale(sineOfTurns(turns.plus(0.25)))
    .addScaled(axis.cross(first), sineOfTurns(turns));
}

export function addCircling(
  pool: ParticlePool,
  key: FloatWide,
  age: FloatWide,
  position: Vec3Wide,
  velocity: Vec3Wide,
): void {
  const axis = Vec3Wide.splat(pool.circleAxis);
  const frequency = pool.circleFrequency.pick(roll(key, Die.CircleFrequency));
  const turns = roll(key, Die.CirclePhase).addScaled(frequency, age);
  const arm = aroundAxis(axis, turns).scale(pool.circleRadius.pick(roll(key, Die.CircleRadius)));
  position.copy(position.add(arm));
  velocity.copy(velocity.addScaled(axis.cross(arm), frequency.times(2 * PI)));
}

/** Puts in `circleOffset` how far circling has one particle from its path. */
export function circleOfOne(pool: ParticlePool, key: i32, age: f32): void {
  const offset = Vec3Wide.zero();
  addCircling(pool, new FloatWide(i32x4.splat(key)), FloatWide.splat(age), offset, Vec3Wide.zero());
  pool.circleOffset = offset.lane(0);
}
