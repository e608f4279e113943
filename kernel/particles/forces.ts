import { FloatWide } from "../math/float-wide";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { curlWide } from "../noise/curl";
import { ParticleForce, ParticleForceType, ParticlePool } from "./records";

/** The inverse square, softened within the radius as Plummer's sphere is. */
function attraction(force: ParticleForce, offset: Vec3Wide): Vec3Wide {
  const squared = offset.lengthSquared().plus(force.radius * force.radius);
  return offset.scale(FloatWide.splat(-force.strength).div(squared.mul(squared.sqrt())));
}

/** Both parts go as 2 r R / (r² + R²): nothing on the axis, all at the radius, and 1 / r far out. */
function swirl(force: ParticleForce, offset: Vec3Wide): Vec3Wide {
  const axis = Vec3Wide.splat(force.axis);
  const arm = offset.reject(axis);
  const squared = arm.lengthSquared().plus(force.radius * force.radius);
  const push = axis.cross(arm).times(force.strength).sub(arm.times(force.pull));
  return push.scale(FloatWide.splat(2 * force.radius).div(squared));
}

export function addParticleForces(
  pool: ParticlePool,
  position: Vec3Wide,
  time: f32,
  sum: Vec3Wide,
): void {
  for (let i = 0; i < pool.forceCount; i++) {
    const force = pool.forces.at(i);
    const offset = position.sub(Vec3Wide.splat(force.position));
    if (force.type == ParticleForceType.Attractor) {
      sum.copy(sum.add(attraction(force, offset)));
    } else if (force.type == ParticleForceType.Vortex) {
      sum.copy(sum.add(swirl(force, offset)));
    } else {
      // The eddies slide along no axis of the lattice, which would show.
      const slid = new Vec3(0.36, -0.8, 0.48).scale(force.frequency * time);
      const curl = Vec3Wide.zero();
      curlWide(curl, pool.seed + i, offset.times(1 / force.radius).add(Vec3Wide.splat(slid)));
      sum.copy(sum.add(curl.times(force.strength)));
    }
  }
}
