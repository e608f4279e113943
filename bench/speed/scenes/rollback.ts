import type { Simulation } from "../../engines/engine.ts";
import { range } from "../../scene.ts";
import { distance } from "../../vectors.ts";
import type { Job, Quality } from "../job.ts";
import { moving, primitive } from "./parts.ts";
import { pit } from "./pits.ts";
import { verdict } from "./verdicts.ts";

export function rollback(): Job {
  const { scene } = pit({ count: 1000, side: 10, shape: primitive, seed: 70001, lowest: 0 });
  function quality(sim: Simulation): Quality {
    const restore = sim.save();
    const [first, second] = range(2).map(() => {
      for (let i = 0; i < 30; i++) sim.step();
      const positions = moving(scene).map((body) => sim.state(body.name).position);
      restore();
      return positions;
    });
    const drift = Math.max(...first.map((position, i) => distance(position, second[i])));
    return verdict(sim, scene, "replay differs by, m", drift, drift === 0);
  }
  return {
    scene,
    settle: 120,
    steps: 200,
    run: (sim) => sim.save()(),
    unit: { name: "µs/pair", perMs: 1000 },
    quality,
  };
}
