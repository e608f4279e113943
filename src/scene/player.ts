import { Character } from "../rigs/character/character.ts";
import type { CharacterState } from "../rigs/character/state.ts";
import { handleOf, type RigHandles } from "../rigs/kinds.ts";
import type { Rig } from "../rigs/rig.ts";
import { InputError } from "../schema/index.ts";
import { hashOf } from "../simulation/hash.ts";
import { FrameJoiner } from "../simulation/frame-joiner.ts";
import type { Channels, Frame, Simulation } from "../simulation/simulation.ts";
import { World } from "../world/world.ts";
import type { SceneDefinition } from "./format/scene.ts";
import { SceneParts } from "./parts.ts";
import { Scene } from "./scene.ts";
import type { DentsMark } from "./squash-look/dents.ts";
import { control } from "./timeline/controllers.ts";
import { follow } from "./timeline/follow.ts";
import { checkRig } from "./timeline/rig-cues.ts";
import { WiggledBodies } from "./wiggled-bodies.ts";
import { WorldFrames } from "./world-frames.ts";

/** A step that ended with bodies coming, going or changing shape, as it looked before they did. */
interface Changeover {
  readonly step: number;
  readonly frame: (blend: number) => Frame;
}

/** A moment that a player can return to. */
export interface SceneCheckpoint {
  readonly world: ReturnType<World["checkpoint"]>;
  /** @internal */
  readonly changeover: Changeover | undefined;
  /** @internal */
  readonly characters: readonly CharacterState[];
  /** @internal */
  readonly parts: readonly unknown[];
  /** @internal */
  readonly dents: DentsMark;
}

/** A scene in motion. Its timeline, keyframes and rules act on every step of `world`, whoever takes it. */
export class ScenePlayer implements Simulation<SceneCheckpoint> {
  readonly scene: Scene;
  readonly world: World;
  readonly #frames: WorldFrames;
  readonly #wiggled: WiggledBodies;
  readonly #rigs = new Map<string, Rig>();
  readonly #characters: readonly Character[];
  readonly #parts: SceneParts;
  readonly #joiner = new FrameJoiner();
  readonly #toJoin: Frame[] = [];
  #changeover: Changeover | undefined;

  constructor(scene: Scene) {
    const world = new World(scene.world);
    this.scene = scene;
    this.world = world;
    this.#frames = new WorldFrames(world, scene.script);
    this.#wiggled = new WiggledBodies(scene.script.wiggles);
    world.on("beforeStep", () => {
      for (const follower of scene.script.followers) follow(world, follower);
      this.#driveMotors();
    });
    // After the followers, so that a character knows where its platform is going.
    for (const [name, { settings, parts }] of scene.script.rigs) {
      this.#rigs.set(name, handleOf(world, settings, parts));
    }
    this.#characters = [...this.#rigs.values()].filter((rig) => rig instanceof Character);
    // The script is looked up by step count and keeps no place, so a rewind has nothing to undo.
    this.#performCues();
    world.on("afterStep", () => this.#performCues());
    this.#parts = new SceneParts(scene, world);
    world.on("afterStep", () => this.#parts.catchUp());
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

  /** Simulated seconds since the start. */
  get time(): number {
    return this.world.time;
  }

  /**
   * The handle of one of the scene's rigs.
   *
   * @example
   * player.rig("van", "car").drive({ throttle: 1 });
   */
  rig<Type extends keyof RigHandles>(name: string, type: Type): RigHandles[Type] {
    checkRig(this.scene.script.rigs, name, type, []);
    return this.#rigs.get(name) as RigHandles[Type];
  }

  step(): void {
    this.world.step();
  }

  /** Whether it has only scenery and things in closed form, so that a `Scrubber` need not step it. */
  get canJump(): boolean {
    if (!this.#parts.canJump || this.scene.script.cues.size > 0) return false;
    return this.#frames.at(1).objects.every(({ moves }) => !moves);
  }

  /** @internal */
  jumpTo(step: number): void {
    this.world.skipTo(step);
    this.#parts.jumpTo(step);
  }

  /** At `blend` of the way from the step before to this one. */
  frame(blend = 1): Frame {
    this.#toJoin[0] = this.#bodiesAt(blend);
    this.#wiggled.draw(this.#toJoin[0], Math.max(0, this.stepCount - 1 + blend) / this.rate);
    this.#parts.writeFrames(blend, this.#toJoin, 1);
    return this.#joiner.join(this.#toJoin);
  }

  /** What an object has beyond its pose, such as a topple's `angle`. */
  channels(name: string, blend = 1): Channels {
    return this.#parts.channels(name, blend);
  }

  /** Equal exactly when the world, the characters and the rules are each in an equal state. */
  hash(): string {
    const characters = this.#characters.map((character) => hashOf(character.save()));
    return hashOf([this.world.hash(), characters, this.#parts.hashes()]);
  }

  checkpoint(): SceneCheckpoint {
    return {
      world: this.world.checkpoint(),
      changeover: this.#changeover,
      characters: this.#characters.map((character) => character.save()),
      parts: this.#parts.checkpoint(),
      dents: this.#frames.dents.checkpoint(),
    };
  }

  rewind(mark: SceneCheckpoint): void {
    this.world.rewind(mark.world);
    this.#changeover = mark.changeover;
    this.#characters.forEach((character, i) => character.restore(mark.characters[i]));
    this.#parts.rewind(mark.parts);
    this.#frames.dents.rewind(mark.dents);
  }

  #bodiesAt(blend: number): Frame {
    const changeover = this.#changeover;
    if (blend < 1 && changeover?.step === this.stepCount) return changeover.frame(blend);
    return this.#frames.at(blend);
  }

  #driveMotors(): void {
    try {
      for (const each of this.scene.script.controls) control(this.world, each);
    } catch (error) {
      throw error instanceof InputError ? this.scene.errorAt(error.path, error.reason) : error;
    }
  }

  #performCues(): void {
    const step = this.stepCount;
    const { cues, changeovers } = this.scene.script;
    this.#changeover = changeovers.has(step) ? { step, frame: this.#frames.freeze() } : undefined;
    for (const cue of cues.get(step) ?? []) cue(this);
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
