import { columns } from "../columns.ts";
import { load } from "../engines/aplomb/index.ts";
import type { Simulation } from "../engines/engine.ts";
import { box, type Joint, type PlacedBody, range, type Scene, sphere } from "../scene.ts";
import { distance, toLocal, toWorld } from "../vectors.ts";

interface Trial {
  name: string;
  scene: Scene;
  /** In metres. */
  error(sim: Simulation): number;
}

const STEPS = 120;
const LINK = 0.25;

/** Links of 1 kg and a weight of 20 kg, let go level. The error is the sum of the joints' gaps. */
function chain(count: number): Trial {
  const post: PlacedBody = {
    name: "post",
    type: "static",
    shape: sphere(0.01),
    position: [0, 0, 5],
  };
  const links = range(count).map((i): PlacedBody => ({
    name: `link${i}`,
    shape: box(LINK, 0.05, 0.05),
    mass: i === count - 1 ? 20 : 1,
    position: [LINK * (i + 0.5), 0, 0],
  }));
  const bodies = [post, ...links];
  const joints = links.map(({ name }, i): Joint => ({
    type: "ball",
    bodies: [bodies[i].name, name],
    anchor: [LINK * i, 0, 0],
  }));
  const gap = (sim: Simulation, { anchor }: Joint, i: number): number => {
    const [first, second] = [bodies[i], bodies[i + 1]].map((body) =>
      toWorld(sim.state(body.name), toLocal(body, anchor)),
    );
    return distance(first, second);
  };
  return {
    name: `chain, ${count} joints`,
    scene: { sleep: false, bodies, joints },
    error: (sim) => joints.reduce((sum, joint, i) => sum + gap(sim, joint, i), 0),
  };
}

/** The error is how far the top crate is from where it was put. */
function pyramid(base: number): Trial {
  const floor: PlacedBody = {
    name: "floor",
    type: "static",
    shape: box(100, 2, 100),
    position: [0, -1, 0],
  };
  const crates = range(base).flatMap((row) =>
    range(base - row).map((i): PlacedBody => ({
      name: `${row}.${i}`,
      shape: box(1),
      position: [1.02 * (i + row / 2), row + 0.5, 0],
    })),
  );
  const top = crates.at(-1)!;
  return {
    name: `pyramid, ${crates.length} crates`,
    scene: { sleep: false, bodies: [floor, ...crates] },
    error: (sim) => distance(sim.state(top.name).position, top.position),
  };
}

/** The worst error in millimetres, and the median time of a step. */
async function measure({ scene, error }: Trial, solver: Scene["solver"]): Promise<string[]> {
  const sim = await load({ ...scene, solver });
  const times: number[] = [];
  let worst = 0;
  for (let i = 0; i < STEPS; i++) {
    const start = performance.now();
    sim.step();
    times.push(performance.now() - start);
    worst = Math.max(worst, error(sim));
  }
  const median = times.sort((a, b) => a - b)[STEPS >> 1];
  return [(1000 * worst).toFixed(2), median.toFixed(2)];
}

export async function solversReport(): Promise<string> {
  const trials = [...[10, 30, 100, 300, 1000].map(chain), ...[4, 8, 16].map(pyramid)];
  // Lets the engine's optimising compiler finish first.
  for (const solver of ["iterative", "exact"] as const) await measure(chain(100), solver);
  const rows = [["scene", "iterative mm", "ms", "exact mm", "ms"]];
  for (const trial of trials) {
    rows.push([
      trial.name,
      ...(await measure(trial, "iterative")),
      ...(await measure(trial, "exact")),
    ]);
  }
  return columns(rows);
}
