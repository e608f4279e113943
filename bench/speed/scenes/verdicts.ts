import type { BodyState, Simulation } from "../../engines/engine.ts";
import type { Joint, Scene } from "../../scene.ts";
import { distance, toLocal, toWorld } from "../../vectors.ts";
import type { Job, Quality } from "../job.ts";
import { moving } from "./parts.ts";

/** Dozing off in a scene that forbids sleep, or a number that is not finite, is invalid whatever the figure. */
export function verdict(
  sim: Simulation,
  scene: Scene,
  name: string,
  value: number,
  valid: boolean,
): Quality {
  const sound = (state: BodyState) =>
    state.position.every(Number.isFinite) && (scene.sleep || !state.asleep);
  return {
    name,
    value,
    valid: valid && moving(scene).every((body) => sound(sim.state(body.name))),
  };
}

export function jointGap(scene: Scene & { joints: Joint[] }, tolerance: number): Job["quality"] {
  const start = Object.fromEntries(scene.bodies.map((body) => [body.name, body]));
  return (sim) => {
    const gaps = scene.joints.map(({ bodies, anchor }) => {
      const [first, second] = bodies.map((name) =>
        toWorld(sim.state(name), toLocal(start[name], anchor)),
      );
      return distance(first, second);
    });
    const worst = Math.max(...gaps);
    return verdict(sim, scene, "worst joint gap, m", worst, worst < tolerance);
  };
}
