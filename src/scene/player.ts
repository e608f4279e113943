import type { Frame, Simulation } from "../simulation/simulation.ts";
import { World } from "../world/world.ts";
import type { SceneDefinition } from "./format/scene.ts";
import { Scene } from "./scene.ts";
import { follow, perform } from "./timeline/perform.ts";
import { WorldFrames } from "./world-frames.ts";

/** A step that ended with bodies coming or going, as it looked before they did. */
interface Changeover {
  readonly step: number;
  readonly frame: (blend: number) => Frame;
}

/** A moment that a player can return to. */
export interface SceneCheckpoint {
  readonly world: ReturnType<World["checkpoint"]>;
  /** @internal */
  readonly changeover: Changeover | undefined;
}

/** A scene in motion. Its timeline and keyframes act on every step of `world`, whoever takes it. */
export class ScenePlayer implements Simulation<SceneCheckpoint> {
  readonly scene: Scene;
  readonly world: World;
  readonly #frames: WorldFrames;
  #changeover: Changeover | undefined;

  constructor(scene: Scene) {
    const world = new World(scene.world);
    this.scene = scene;
    this.world = world;
    this.#frames = new WorldFrames(world);
    // The script is looked up by step count and keeps no place, so a rewind has nothing to undo.
    this.#performCues();
    world.on("afterStep", () => this.#performCues());
    world.on("beforeStep", () => {
      for (const follower of scene.script.followers) follow(world, follower);
    });
  }

  /** The seconds that a bake covers. Playing may go on past it. */
  get duration(): number {
    return this.scene.duration;
  }

  get rate(): number {
    return this.world.rate;
  }

  get stepCount(): number {
    return this.world.stepCount;
  }

  step(): void {
    this.world.step();
  }

  frame(blend: number): Frame {
    const changeover = this.#changeover;
    if (blend < 1 && changeover?.step === this.stepCount) return changeover.frame(blend);
    return this.#frames.at(blend);
  }

  checkpoint(): SceneCheckpoint {
    return { world: this.world.checkpoint(), changeover: this.#changeover };
  }

  rewind(mark: SceneCheckpoint): void {
    this.world.rewind(mark.world);
    this.#changeover = mark.changeover;
  }

  #performCues(): void {
    const step = this.stepCount;
    const cues = this.scene.script.cues.get(step) ?? [];
    const changesCast = cues.some(({ event }) => event.type === "add" || event.type === "remove");
    this.#changeover = changesCast && step > 0 ? { step, frame: this.#frames.freeze() } : undefined;
    for (const cue of cues) perform(this.world, cue);
  }
}

/**
 * Starts a scene, which is the result of `parseScene` or plain data.
 *
 * @example
 * const { world } = playScene(parseScene(text));
 * world.advance(elapsedSeconds);
 */
export function playScene(scene: Scene | SceneDefinition): ScenePlayer {
  return new ScenePlayer(scene instanceof Scene ? scene : new Scene(scene));
}
