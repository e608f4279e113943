import type { Body } from "../../scene.ts";
import type { Vec3 } from "../../vectors.ts";
import type { BodyState, Simulation } from "../engine.ts";

interface BodyHandle extends BodyState {
  applyImpulse(impulse: Vec3): void;
}

/** What the benchmarks ask of a `World`. */
export interface World {
  step(): void;
  body(name: string): BodyHandle;
  addBody(body: Body): BodyHandle;
  remove(body: BodyHandle): void;
  raycast(ray: {
    origin: Vec3;
    direction: Vec3;
    maxDistance: number;
  }): { distance: number } | undefined;
  checkpoint(): unknown;
  rewind(mark: unknown): void;
  /** Threaded worlds only. */
  close?(): void | Promise<void>;
}

export function adapt(world: World): Simulation {
  return {
    step: () => world.step(),
    state(name) {
      const { position, rotation, velocity, angularVelocity, asleep } = world.body(name);
      return { position, rotation, velocity, angularVelocity, asleep };
    },
    add: (body) => void world.addBody(body),
    remove: (name) => world.remove(world.body(name)),
    applyImpulse: (name, impulse) => world.body(name).applyImpulse(impulse),
    raycast: (origin, direction, maxDistance) =>
      world.raycast({ origin, direction, maxDistance })?.distance,
    save() {
      const mark = world.checkpoint();
      return () => world.rewind(mark);
    },
    close: () => world.close?.(),
  };
}
