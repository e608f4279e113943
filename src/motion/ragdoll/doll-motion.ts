import { intoBasis } from "../../clip/basis.ts";
import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Doll, DollPart, PartMotion } from "./doll.ts";

/** How a whole body moves: its centre's velocity, and its angular momentum for each kilogram. */
export interface Momentum {
  readonly velocity: ReadonlyVec3;
  readonly angularMomentum: ReadonlyVec3;
}

function ownMomentum({ rotation, inertia }: DollPart, spin: ReadonlyVec3): Vec3 {
  const [x, y, z] = quat.rotate(quat.conjugate(rotation), spin);
  return quat.rotate(rotation, [x * inertia[0], y * inertia[1], z * inertia[2]]);
}

/**
 * Velocities that agree at every joint, from how fast each node turns. The whole then gets what it
 * lacks of `momentum`, as its parts are not weighed quite as the skeleton's were.
 */
export function motionsOf(
  { parts, pose }: Doll,
  spinOf: (node: number) => Vec3,
  momentum: Momentum,
): PartMotion[] {
  const motions: PartMotion[] = [];
  for (const { node, center, link } of parts) {
    let angularVelocity = spinOf(node);
    let velocity: Vec3 = [0, 0, 0];
    if (link) {
      const [above, pivot] = [motions[link.parent], pose(node).position];
      const relative = vec3.subtract(angularVelocity, above.angularVelocity);
      if (link.joint.type === "hinge") {
        angularVelocity = vec3.add(above.angularVelocity, vec3.project(relative, link.joint.axis));
      }
      const toPivot = vec3.cross(
        above.angularVelocity,
        vec3.subtract(pivot, parts[link.parent].center),
      );
      const onward = vec3.cross(angularVelocity, vec3.subtract(center, pivot));
      velocity = vec3.add(above.velocity, vec3.add(toPivot, onward));
    }
    motions.push({ velocity, angularVelocity });
  }
  const mass = parts.reduce((sum, part) => sum + part.mass, 0);
  const perKilogram = (of: (part: DollPart, i: number) => Vec3): Vec3 =>
    parts.reduce<Vec3>((sum, part, i) => vec3.addScaled(sum, of(part, i), 1 / mass), [0, 0, 0]);
  const middle = perKilogram((part) => vec3.scale(part.center, part.mass));
  const arms = parts.map(({ center }) => vec3.subtract(center, middle));
  const spinningWith = (motionOf: (i: number) => PartMotion): Vec3 =>
    perKilogram((part, i) => {
      const { velocity, angularVelocity } = motionOf(i);
      return vec3.addScaled(
        ownMomentum(part, angularVelocity),
        vec3.cross(arms[i], velocity),
        part.mass,
      );
    });
  const rigid = (spin: ReadonlyVec3): Vec3 =>
    spinningWith((i) => ({ velocity: vec3.cross(spin, arms[i]), angularVelocity: [...spin] }));
  const lack = vec3.subtract(
    momentum.angularMomentum,
    spinningWith((i) => motions[i]),
  );
  const spin = intoBasis([rigid(vec3.X), rigid(vec3.Y), rigid(vec3.Z)], lack);
  const drift = vec3.subtract(
    momentum.velocity,
    perKilogram((part, i) => vec3.scale(motions[i].velocity, part.mass)),
  );
  return motions.map(({ velocity, angularVelocity }, i) => ({
    velocity: vec3.add(vec3.add(velocity, drift), vec3.cross(spin, arms[i])),
    angularVelocity: vec3.add(angularVelocity, spin),
  }));
}
