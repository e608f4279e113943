import { FrameJoiner } from "../../simulation/frame-joiner.ts";
import { NO_MESHES } from "../../simulation/mesh.ts";
import {
  type Channels,
  type Frame,
  POSE_SIZE,
  type Simulation,
} from "../../simulation/simulation.ts";
import type { World } from "../../world/world.ts";

/** What marks a centre where one is drawn. */
export const DOT = { type: "sphere", radius: 0.02 } as const;
const AT_ORIGIN = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

type Played = Simulation & { readonly duration: number };

/** A scene in which each soft body is also an object at its centre of mass, for plots and curves. */
export class WithCenters implements Played {
  readonly #scene: Played;
  readonly #world: World;
  readonly #joiner = new FrameJoiner();
  #meshes = NO_MESHES;
  #centers: Frame = { objects: [], poses: new Float64Array() };

  constructor(scene: Played, world: World) {
    this.#scene = scene;
    this.#world = world;
  }

  get rate(): number {
    return this.#scene.rate;
  }

  get duration(): number {
    return this.#scene.duration;
  }

  get stepCount(): number {
    return this.#scene.stepCount;
  }

  step(): void {
    this.#scene.step();
  }

  frame(blend: number): Frame {
    const frame = this.#scene.frame(blend);
    const { meshes = NO_MESHES } = frame;
    if (meshes !== this.#meshes) this.#gather(meshes);
    const { objects, poses } = this.#centers;
    objects.forEach(({ name }, i) => {
      poses.set(this.#world.softBody(name).centerOfMassAt(blend), i * POSE_SIZE);
    });
    return this.#joiner.join([frame, this.#centers]);
  }

  channels(name: string, blend: number): Channels {
    if (!this.#world.hasSoftBody(name)) return this.#scene.channels?.(name, blend) ?? {};
    const body = this.#world.softBody(name);
    return body.type === "balloon" || body.type === "jelly" ? { volume: body.volume } : {};
  }

  checkpoint(): unknown {
    return this.#scene.checkpoint();
  }

  rewind(mark: unknown): void {
    this.#scene.rewind(mark);
  }

  #gather(meshes: typeof NO_MESHES): void {
    this.#meshes = meshes;
    const objects = meshes.flatMap(({ description: { name, look } }) =>
      this.#world.hasSoftBody(name) ? [{ name, look, shape: DOT, moves: true }] : [],
    );
    this.#centers = { objects, poses: Float64Array.from(objects.flatMap(() => AT_ORIGIN)) };
  }
}
