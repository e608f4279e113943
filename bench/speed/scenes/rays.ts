import type { Simulation } from "../../engines/engine.ts";
import { range } from "../../scene.ts";
import { length, sub, unit, type Vec3 } from "../../vectors.ts";
import type { Job, Quality } from "../job.ts";
import { PILE, pit } from "./pits.ts";
import { generator } from "./random.ts";

export function rays(): Job {
  const { scene, half } = pit(PILE);
  const random = generator(60013);
  const inside = (y: number): Vec3 => [random.between(-half, half), y, random.between(-half, half)];
  const batches = range(100).map(() =>
    range(1000).map(() => {
      const origin = inside(10);
      const path = sub(inside(0), origin);
      return { origin, direction: unit(path), toFloor: length(path) };
    }),
  );
  function run(sim: Simulation, i: number): void {
    for (const { origin, direction } of batches[i]) sim.raycast(origin, direction, 50);
  }
  function quality(sim: Simulation): Quality {
    const sample = batches
      .slice(0, 10)
      .flat()
      .map((ray) => ray.toFloor - (sim.raycast(ray.origin, ray.direction, 50) ?? NaN));
    const missed = sample.filter((early) => !(early > -0.01)).length;
    // The heap is several bodies deep, so few rays may get as far as the floor.
    const through = sample.filter((early) => early < 0.01).length;
    return {
      name: "rays missed",
      value: missed,
      valid: missed === 0 && through < sample.length / 20,
    };
  }
  return {
    scene,
    settle: 240,
    steps: batches.length,
    run,
    unit: { name: "µs/ray", perMs: 1 },
    quality,
  };
}
