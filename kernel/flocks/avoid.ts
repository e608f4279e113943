// Obstacles, as the tangent planes that JavaScript has found near each boid.
import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { Boids, Flock, FLOCK_SURFACES, NearSurface } from "./flock";
import { saturate } from "./steering";

/** Beyond the clearance. */
function gapTo(flock: Flock, surface: NearSurface, position: Vec3Wide): FloatWide {
  return position.sub(surface.point).dot(surface.normal).plus(-flock.clearance);
}

/** To stop closing at c within a gap g takes c² / 2g. A boid uses its whole force when that is half. */
export function avoidForce(flock: Flock, block: i32): Vec3Wide {
  const boids = flock.boids.at(block);
  const sum = Vec3Wide.zero();
  for (let i = 0; i < FLOCK_SURFACES; i++) {
    const surface = flock.surfaces.at(block * FLOCK_SURFACES + i);
    const gap = gapTo(flock, surface, boids.position).max(FloatWide.splat(1e-2 * flock.clearance));
    const closing = surface.speed.sub(boids.velocity.dot(surface.normal)).max(FloatWide.zero());
    const urgency = saturate(closing.mul(closing).div(gap.times(flock.maxForce))).where(
      FloatWide.splat(flock.sight).above(gap),
    );
    const nearness = saturate(gap.times(-1 / flock.clearance).plus(1));
    sum.copy(sum.addScaled(surface.normal, urgency.mul(urgency).max(nearness)));
  }
  return flock.level(sum).times(flock.maxForce);
}

/** Where steering was not enough, a boid slides along the surface. */
export function keepClear(flock: Flock, block: i32, boids: Boids): void {
  // The nearest surface comes first in the list, and has the last word.
  for (let i = FLOCK_SURFACES - 1; i >= 0; i--) {
    const surface = flock.surfaces.at(block * FLOCK_SURFACES + i);
    const depth = gapTo(flock, surface, boids.position).negate().max(FloatWide.zero());
    const closing = surface.speed.sub(boids.velocity.dot(surface.normal)).max(FloatWide.zero());
    const level = flock.level(surface.normal);
    const out = level.scale(level.lengthSquared().inverseOrZero());
    boids.position = boids.position.addScaled(out, depth);
    boids.velocity = boids.velocity.addScaled(out, closing.where(depth.positive()));
  }
  boids.velocity = boids.velocity.clampLength(FloatWide.splat(flock.maxSpeed));
}
