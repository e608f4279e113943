// A boid's nose is its +Z and its back its +Y. Its rotation is carried from step to step by small
// turns, so no heading is special and nothing flips.
import { FloatWide } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { TINY } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { Boids, Flock } from "./flock";
import { saturate } from "./steering";
import { MAX_ROLL_SPEED, MAX_TURN_SPEED, ROLL_RATE } from "./tuning";

/** Turns the nose to the velocity. A boid that all but stands still keeps its heading. */
export function faceVelocity(flock: Flock, boids: Boids): void {
  const axes = boids.rotation.matrix();
  const heading = boids.velocity.normalize();
  const across = axes.z.cross(heading);
  const sine = across.length();
  const haste = saturate(boids.velocity.length().times(4 / flock.maxSpeed));
  const limit = haste.mul(haste).times(MAX_TURN_SPEED * flock.dt);
  const angle = sine.atan2(axes.z.dot(heading)).min(limit);
  const axis = axes.y.replace(sine.above(FloatWide.splat(1e-5)), across.normalize());
  boids.rotation = QuatWide.turn(axis.scale(angle)).mul(boids.rotation).normalize();
}

/** Rolls the back towards the lift, which holds up the weight and makes the turn. */
export function bankInto(flock: Flock, boids: Boids, acceleration: Vec3Wide): void {
  const axes = boids.rotation.matrix();
  const up = Vec3Wide.splat(flock.up);
  const level = up.cross(axes.z);
  const side = level.normalize();
  const turning = acceleration.dot(side).times(flock.bank);
  const lift = up.times(flock.gravity).addScaled(side, turning);
  const error = lift.dot(axes.x).negate().atan2(lift.dot(axes.y).plus(TINY));
  // Straight up or down, no roll is better than another.
  const certainty = saturate(level.length().times(2));
  const speed = error.times(ROLL_RATE).limit(FloatWide.splat(MAX_ROLL_SPEED)).mul(certainty);
  boids.rotation = QuatWide.turn(axes.z.scale(speed.times(flock.dt))).mul(boids.rotation);
}
