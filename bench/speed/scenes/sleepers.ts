import type { Simulation } from "../../engines/engine.ts";
import { box, range, sphere, type Body, type PlacedBody, type Scene } from "../../scene.ts";
import { add, distance, length } from "../../vectors.ts";
import type { Job, Quality } from "../job.ts";
import { floor, lattice } from "./parts.ts";
import { verdict } from "./verdicts.ts";

export function sleepers(): Job {
  const boxes = range(2500).flatMap((stack) =>
    range(4).map((level): PlacedBody => ({
      name: `b${stack}.${level}`,
      shape: box(1, 1, 1),
      position: add(lattice(stack, 50, 3), [0, level + 0.5, 0]),
    })),
  );
  // Nothing slows a rolling ball, so these keep going down the aisles unaided.
  const balls = range(100).map((i): Body => ({
    name: `ball${i}`,
    shape: sphere(0.5),
    position: [-75 + 10 * Math.floor(i / 50), 0.5, (i % 50) * 3 - 72],
    velocity: [2, 0, 0],
    angularVelocity: [0, 0, -4],
  }));
  const scene: Scene = { sleep: true, bodies: [floor(200), ...boxes, ...balls] };
  function quality(sim: Simulation): Quality {
    const restless = boxes.filter(
      ({ name, position }) =>
        !sim.state(name).asleep || distance(sim.state(name).position, position) > 0.1,
    );
    const stopped = balls.filter(
      ({ name }) => !(length(sim.state(name).velocity) > 0.5 && sim.state(name).position[1] > 0),
    );
    const wrong = restless.length + stopped.length;
    return verdict(sim, scene, "boxes awake or balls stopped", wrong, wrong === 0);
  }
  return { scene, settle: 180, steps: 3000, quality };
}
