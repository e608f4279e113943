import type { Simulation } from "../../engines/engine.ts";
import { box, range, type PlacedBody, type Scene } from "../../scene.ts";
import { distance } from "../../vectors.ts";
import type { Job, Quality } from "../job.ts";
import { floor } from "./parts.ts";
import { verdict } from "./verdicts.ts";

export function pyramid(): Job {
  const base = 40;
  const boxes = range(base).flatMap((row) =>
    range(base - row).map((i): PlacedBody => ({
      name: `b${row}.${i}`,
      shape: box(1, 1, 1),
      position: [i - (base - row - 1) / 2, row + 0.5, 0],
    })),
  );
  const scene: Scene = { sleep: false, bodies: [floor(100), ...boxes] };
  const top = boxes[boxes.length - 1];
  function quality(sim: Simulation): Quality {
    const moved = distance(sim.state(top.name).position, top.position);
    return verdict(sim, scene, "top box moved, m", moved, moved < 0.5);
  }
  // Some engines let this one-box-thick wall lean and fall after five seconds; that is not a matter of speed.
  return { scene, steps: 240, quality };
}
