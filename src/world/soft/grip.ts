// The part of a soft body that a hand holds.
import type { ReadonlyVec3 } from "../../math/index.ts";
import { rising } from "./particles.ts";
import type { SoftBodies } from "./soft-bodies.ts";
import type { SoftBody } from "./soft-body.ts";

/** Of the body's mass. One particle alone would be drawn out to a spike, the finer the mesh the more. */
const GRIP_SHARE = 0.02;

/** The particles that are nearest to a point in the world, in that order. */
export function gripAt(owner: SoftBodies, body: SoftBody, point: ReadonlyVec3): number[] {
  const { masses } = owner.modelOf(body);
  const nearest = rising(owner.particlesOf(body).distancesTo(point));
  const wanted = GRIP_SHARE * body.mass;
  let count = 0;
  for (let held = 0; held < wanted; count++) held += masses[nearest[count]];
  return nearest.slice(0, count);
}

/** Has the next step move the particles at a velocity, as far as a force allows. */
export function pullGrip(
  owner: SoftBodies,
  body: SoftBody,
  particles: readonly number[],
  { velocity, maxForce }: { velocity: ReadonlyVec3; maxForce: number },
): void {
  const { kernel } = owner.bodies;
  const { masses } = owner.modelOf(body);
  const mass = particles.reduce((sum, particle) => sum + masses[particle], 0);
  body.wake();
  for (const particle of particles)
    kernel.exports.holdParticle(body.index, particle, ...velocity, maxForce / mass);
}
