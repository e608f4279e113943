import type * as Aplomb from "../../src/index.ts";
import type * as Adapter from "../../src/three/index.ts";
import { builtEntry } from "../engines/aplomb/index.ts";
import { pile } from "../speed/scenes/pits.ts";

function timed(job: () => void): number {
  const start = performance.now();
  job();
  return performance.now() - start;
}

/** Steps and updates take turns, as in a page, so that each finds the caches as the other left them. */
export async function threeReport(bodies: number): Promise<string> {
  const { World }: typeof Aplomb = await import(builtEntry("aplomb").href);
  const { SceneView }: typeof Adapter = await import(builtEntry("aplomb/three").href);
  const { scene, settle = 0, steps } = pile(bodies);
  const world = new World(scene as Aplomb.WorldDefinition);
  const view = new SceneView(world);
  // Half-way between two steps, so that every pose is interpolated.
  world.advance(0.5 / world.rate);

  let [stepping, updating] = [0, 0];
  for (let i = -settle; i < steps; i++) {
    if (i === 0) [stepping, updating] = [0, 0];
    stepping += timed(() => world.advance(1 / world.rate));
    updating += timed(() => {
      view.update();
      view.updateMatrixWorld();
    });
  }
  const awake = world.bodies.filter((body) => body.type === "dynamic" && !body.asleep).length;
  return [
    `${awake} bodies awake, in ${view.children.length} meshes`,
    `step: ${(stepping / steps).toFixed(2)} ms`,
    `update: ${(updating / steps).toFixed(2)} ms`,
    `three: ratio ${(stepping / updating).toFixed(2)}`,
  ].join("\n");
}
