import { Flock } from "../../src/flocks/index.ts";
import { vec3 } from "../../src/math/index.ts";

/** Boids that heed nothing until a test says so. */
export const INERT = {
  separation: 0,
  alignment: 0,
  cohesion: 0,
  cruise: 0,
  wander: 0,
  minSpeed: 0,
};

const split = (list, size) =>
  Array.from({ length: list.length / size }, (_, i) => [
    ...list.subarray(size * i, size * (i + 1)),
  ]);

export const positionsOf = (flock) => split(flock.swarm.positions, 3);
export const velocitiesOf = (flock) => split(flock.swarm.velocities, 3);
export const rotationsOf = (flock) => split(flock.swarm.rotations, 4);

export const meanOf = (vectors) => vec3.scale(vectors.reduce(vec3.add), 1 / vectors.length);

export function fly(flock, seconds, each = () => {}) {
  for (let i = 0; i < Math.round(seconds * flock.rate); i++) {
    flock.step();
    each();
  }
  return flock;
}

export const loner = (position, velocity, settings = {}, options = {}) =>
  new Flock({ ...INERT, boids: [{ position, velocity }], ...settings }, options);

export function leastDistance(flock) {
  const points = positionsOf(flock);
  return Math.min(
    ...points.map((a, i) => Math.min(...points.slice(0, i).map((b) => vec3.distance(a, b)))),
  );
}
