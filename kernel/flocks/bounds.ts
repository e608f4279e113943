import { FloatWide } from "../math/float-wide";
import { square } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { Boids, Flock, FlockBounds } from "./flock";

/** The wall is a little inside the bounds, so that rounding leaves a boid that it stops within them. */
const WALL: f32 = 0.999;

/** How far points lie beyond bounds of the half-size given. */
function excess(flock: Flock, half: Vec3, points: Vec3Wide): Vec3Wide {
  const from = points.sub(Vec3Wide.splat(flock.boundsCenter));
  const inside = from.min(Vec3Wide.splat(half)).max(Vec3Wide.splat(half.negate()));
  if (flock.bounds == FlockBounds.Sphere) inside.copy(from.clampLength(FloatWide.splat(half.x)));
  return flock.level(from.sub(inside));
}

/** Turns back a boid that would be outside after flying on for the width of its tightest turn. */
export function boundsForce(flock: Flock, boids: Boids): Vec3Wide {
  const ramp: f32 = (0.25 * square(flock.maxSpeed)) / flock.maxForce;
  const seconds = boids.velocity.length().times(2 / flock.maxForce);
  // The force sets in early, so as to be whole by the time that it is needed.
  const half = flock.boundsHalf.sub(Vec3.splat(ramp)).max(flock.boundsHalf.scale(0.5));
  const beyond = excess(flock, half, boids.position.addScaled(boids.velocity, seconds));
  return beyond
    .times(1 / ramp)
    .clampLength(FloatWide.splat(1))
    .times(-flock.maxForce);
}

/** A boid that could not turn in time slides along the wall. One that was outside flies back in. */
export function keepWithin(flock: Flock, boids: Boids, before: Vec3Wide): void {
  const wasOutside = excess(flock, flock.boundsHalf, before).lengthSquared().positive();
  const beyond = excess(flock, flock.boundsHalf.scale(WALL), boids.position);
  const over = beyond.replace(wasOutside, Vec3Wide.zero());
  const outward = over.normalize();
  const leaving = boids.velocity.dot(outward).max(FloatWide.zero());
  boids.position = boids.position.sub(over);
  boids.velocity = boids.velocity.sub(outward.scale(leaving));
}
