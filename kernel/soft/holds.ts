import { Vec3 } from "../math/vec3";
import { scratch } from "../state/scratch";
import { SoftBody } from "./records";

/** A hand's pull on one particle, for one step. The particle keeps its mass, so contacts can stop it. */
export class Hold {
  body: i32;
  particle: i32;
  velocity: Vec3;
  maxAcceleration: f32;
}

export function holdParticle(body: i32, particle: i32, x: f32, y: f32, z: f32, most: f32): void {
  const hold = scratch.soft.holds.at(scratch.soft.holds.extend());
  hold.body = body;
  hold.particle = particle;
  hold.velocity = new Vec3(x, y, z);
  hold.maxAcceleration = most;
}

export function isInHand(body: SoftBody): bool {
  const holds = scratch.soft.holds;
  for (let i = 0; i < holds.length; i++) if (holds.at(i).body == body.index) return true;
  return false;
}

/** Moves each held particle toward where the hand is by the end of this substep. */
export function solveHolds(body: SoftBody): void {
  const soft = scratch.soft;
  const elapsed = soft.progress * soft.substep * f32(soft.substeps);
  for (let i = 0; i < soft.holds.length; i++) {
    const hold = soft.holds.at(i);
    if (hold.body != body.index) continue;
    const point = body.points.at(hold.particle);
    if (point.weight == 0) continue;
    const target = body.previous.at(hold.particle).vector.addScaled(hold.velocity, elapsed);
    const reach = hold.maxAcceleration * soft.substep * soft.substep;
    point.vector = point.vector.add(target.sub(point.vector).clampLength(reach));
  }
}
