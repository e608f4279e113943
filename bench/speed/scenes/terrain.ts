import type { Simulation } from "../../engines/engine.ts";
import { range, type Body, type Scene } from "../../scene.ts";
import type { Job, Quality } from "../job.ts";
import { lattice, primitive } from "./parts.ts";
import { generator } from "./random.ts";
import { verdict } from "./verdicts.ts";

export function terrain(): Job {
  const random = generator(50021);
  const cells = 122;
  // A bowl, so that nothing rolls off the edge.
  const ground = (x: number, z: number) =>
    (x * x + z * z) / 300 + 0.4 * Math.sin(0.7 * x) * Math.cos(0.6 * z);
  const corner = (i: number, j: number) => i * (cells + 1) + j;
  const ticks = range(cells + 1).map((i) => i - cells / 2);
  const positions = ticks.flatMap((x) => ticks.flatMap((z) => [x, ground(x, z), z]));
  const indices = range(cells).flatMap((i) =>
    range(cells).flatMap((j) => [
      corner(i, j),
      corner(i, j + 1),
      corner(i + 1, j),
      corner(i + 1, j),
      corner(i, j + 1),
      corner(i + 1, j + 1),
    ]),
  );
  const loose = range(1500).map((i): Body => {
    const [x, , z] = lattice(i, 39, 2);
    return {
      name: `b${i}`,
      shape: primitive(random, Math.floor(random.between(0, 3))),
      position: [x, ground(x, z) + random.between(0.8, 1.5), z],
      rotation: random.rotation(),
      velocity: [-z / 12, 0, x / 12],
    };
  });
  const scene: Scene = {
    sleep: false,
    bodies: [
      { name: "ground", type: "static", shape: { type: "mesh", positions, indices } },
      ...loose,
    ],
  };
  function quality(sim: Simulation): Quality {
    const fallen = loose
      .map((body) => sim.state(body.name).position)
      .filter(([x, y, z]) => !(y > ground(x, z))).length;
    return verdict(sim, scene, "bodies fallen through", fallen, fallen === 0);
  }
  return { scene, steps: 300, quality };
}
