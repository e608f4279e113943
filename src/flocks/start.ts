import { BoidsLayout } from "../effects/generated/layout.ts";
import { writeLane, writeRotationLane } from "../effects/lanes.ts";
import { pow, quat, Random, vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import type { FlockSettings } from "./format.ts";
import { boidLane, type FlockMemory } from "./memory.ts";
import { minSpeedOf, spacingOf } from "./write-steering.ts";

/** Gives every boid its first position, velocity and rotation. */
export function placeBoids(
  memory: FlockMemory,
  settings: FlockSettings,
  count: number,
  up: ReadonlyVec3,
): void {
  const { flat, boids, maxSpeed } = settings;
  const random = new Random(settings.seed);
  const upright = quat.between(vec3.Y, up);
  const minSpeed = minSpeedOf(settings);
  const spread = settings.spread ?? 0.6 * spacingOf(settings) * pow(count, flat ? 1 / 2 : 1 / 3);

  function inBall(): Vec3 {
    for (;;) {
      const [x, y, z] = [random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)];
      const point: Vec3 = [x, flat ? 0 : y, z];
      if (vec3.length(point) <= 1) return quat.rotate(upright, point);
    }
  }

  // The spare lanes of the last block hold boids too, which nobody sees.
  for (let id = 0; id < memory.room; id++) {
    const position = boids?.[id]?.position ?? vec3.addScaled(settings.position, inBall(), spread);
    const ownWay = vec3.normalize(inBall());
    const given =
      boids?.[id]?.velocity ?? settings.velocity ?? vec3.scale(ownWay, (minSpeed + maxSpeed) / 2);
    const velocity = flat ? vec3.subtract(given, vec3.project(given, up)) : given;
    const heading = vec3.normalize(velocity, ownWay);
    const speed = Math.min(Math.max(vec3.length(velocity), minSpeed), maxSpeed);
    const facing = quat.lookAlong(quat.rotate(quat.conjugate(upright), heading));
    const lane = boidLane(id);
    writeLane(memory.boids, lane + BoidsLayout.position, position);
    writeLane(memory.boids, lane + BoidsLayout.velocity, vec3.scale(heading, speed));
    writeRotationLane(memory.boids, lane + BoidsLayout.rotation, quat.multiply(upright, facing));
  }
}

/** Each boid will join the path at its nearest leg. */
export function forgetLegs({ boids, room }: FlockMemory): void {
  for (let id = 0; id < room; id++) boids[boidLane(id) + BoidsLayout.leg] = -1;
}
