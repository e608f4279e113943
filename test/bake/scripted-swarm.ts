import { SPHERES } from "../../src/schema/swarm-drawing.ts";

/** Item `id` of a fountain at an age: a parabola, shrinking, in one of two colours. */
export function droplet(id, age) {
  const [vx, vz] = [Math.sin(id), Math.cos(id)];
  return {
    position: [vx * age, 5 * age - 4.905 * age * age, vz * age],
    velocity: [vx, 5 - 9.81 * age, vz],
    size: 0.1 + 0.01 * (id % 5) - 0.08 * age * age,
    color: id % 2 ? [255, 0, 0, 255] : [0, 128, 255, 255],
    spin: id + 3 * age,
  };
}

/** A swarm whose items are born evenly and live for a second. Each death changes every index. */
export function fountain({ births = 20, duration = 3, drawing = SPHERES, name = "spray" } = {}) {
  const capacity = births + 1;
  const floats = (width) => new Float32Array(width * capacity);
  const swarm = {
    description: { name, drawing, capacity },
    count: 0,
    ids: new Uint32Array(capacity),
    colors: new Uint8Array(4 * capacity),
    ...{ positions: floats(3), velocities: floats(3), sizes: floats(1) },
    ...{ spins: floats(1), ages: floats(1) },
    expectedCount: (time) => births * Math.min(time, 1),
  };
  const frame = { objects: [], poses: new Float64Array(), swarms: [swarm] };
  const aliveAt = (time) => {
    const alive = [];
    for (let id = Math.max(0, Math.floor((time - 1) * births) - 1); id < time * births; id++) {
      const age = time - (id + 0.123) / births;
      if (age >= 0 && age < 1) alive.push({ id, age, ...droplet(id, age) });
    }
    return alive;
  };
  return {
    rate: 60,
    duration,
    stepCount: 0,
    aliveAt,
    step() {
      this.stepCount++;
    },
    frame(blend) {
      const alive = aliveAt((this.stepCount - 1 + blend) / 60);
      swarm.count = alive.length;
      alive.forEach((item, i) => {
        swarm.positions.set(item.position, 3 * i);
        swarm.velocities.set(item.velocity, 3 * i);
        swarm.colors.set(item.color, 4 * i);
        [swarm.ids[i], swarm.sizes[i]] = [item.id, item.size];
        [swarm.ages[i], swarm.spins[i]] = [item.age, item.spin];
      });
      return frame;
    },
  };
}
