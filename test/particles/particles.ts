import { ParticleSystem } from "../../src/particles/index.ts";

export const G = 9.81;
export const WEIGHTLESS = [0, 0, 0];

/** Leaves the motion as it is, and takes away its closed form. */
export const IDLE_FORCE = [{ type: "attractor", strength: 0 }];

export function itemsOf(swarm) {
  const part = (array, width, i) => [...array.subarray(width * i, width * (i + 1))];
  return Array.from({ length: swarm.count }, (_, i) => ({
    id: swarm.ids[i],
    position: part(swarm.positions, 3, i),
    velocity: part(swarm.velocities, 3, i),
    color: part(swarm.colors, 4, i),
    size: swarm.sizes[i],
    age: swarm.ages[i],
    spin: swarm.spins?.[i],
  }));
}

/** The particles of each kind at a time. */
export function familyAt(time, definition, options?) {
  const system = new ParticleSystem(definition, options);
  system.seek(time);
  return system.frame().swarms.map(itemsOf);
}

export function particlesAt(time, definition, options?) {
  return familyAt(time, definition, options)[0];
}

export function one(definition) {
  return { bursts: [{ count: 1 }], life: 100, ...definition };
}

export function gap(a, b) {
  return Math.hypot(...a.map((part, i) => part - b[i]));
}
