import { IDENTITY_POSE, type Pose } from "../clip/clip.ts";
import { InputError, type Path } from "../schema/index.ts";
import { readPose } from "../simulation/poses.ts";
import type { Channels, Frame, Part } from "../simulation/simulation.ts";
import type { World } from "../world/world.ts";
import type { Scene } from "./scene.ts";

interface Member {
  readonly part: Part;
  /** Of the scene's entry that it plays. */
  readonly path: Path;
}

/** All that a scene plays beside its world, in the order of stepping. */
export class SceneParts {
  readonly #scene: Scene;
  readonly #world: World;
  readonly #members: readonly Member[];
  readonly #owners = new Map<string, { member: Member; index: number }>();

  constructor(scene: Scene, world: World) {
    this.#scene = scene;
    this.#world = world;
    const poseOf = (name: string): Pose | undefined => this.#poseOf(name);
    this.#members = scene.script.rules.map(({ path, play }) => ({ path, part: play(poseOf) }));
    this.frames(1).forEach(({ objects }, i) => {
      const member = this.#members[i];
      objects.forEach(({ name }, index) => this.#owners.set(name, { member, index }));
    });
  }

  /** Steps each part up to the world. One whose last step threw is more than one behind. */
  catchUp(): void {
    for (const member of this.#members) {
      while (member.part.stepCount < this.#world.stepCount)
        this.#use(member, (part) => part.step());
    }
  }

  frames(blend: number): Frame[] {
    return this.#members.map((member) => this.#use(member, (part) => part.frame(blend)));
  }

  channels(name: string, blend: number): Channels {
    const member = this.#owners.get(name)?.member;
    return (member && this.#use(member, (part) => part.channels?.(name, blend))) ?? {};
  }

  hashes(): string[] {
    return this.#members.map(({ part }) => part.hash());
  }

  checkpoint(): unknown[] {
    return this.#members.map(({ part }) => part.checkpoint());
  }

  rewind(marks: readonly unknown[]): void {
    this.#members.forEach(({ part }, i) => part.rewind(marks[i]));
  }

  #poseOf(name: string): Pose | undefined {
    const owner = this.#owners.get(name);
    if (owner) return readPose(this.#use(owner.member, (part) => part.frame(1)).poses, owner.index);
    if (!this.#world.has(name)) return undefined;
    const { position, rotation } = this.#world.body(name);
    return { ...IDENTITY_POSE, position, rotation };
  }

  /** Calls a part, and gives its faults their place in the scene. */
  #use<Result>({ part, path }: Member, call: (part: Part) => Result): Result {
    try {
      return call(part);
    } catch (error) {
      if (!(error instanceof InputError) || error.place !== undefined) throw error;
      throw this.#scene.errorAt([...path, ...error.path], error.reason);
    }
  }
}
