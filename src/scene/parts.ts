import { IDENTITY_POSE, type Pose } from "../clip/clip.ts";
import { InputError, quote, type Path } from "../schema/index.ts";
import { readPose } from "../simulation/poses.ts";
import type { Channels, Frame, Part } from "../simulation/simulation.ts";
import type { World } from "../world/world.ts";
import type { SurfaceOf } from "./rules/kind.ts";
import type { Scene } from "./scene.ts";

interface Member {
  readonly part: Part;
  /** Of the scene's entry that it plays. */
  readonly path: Path;
  /** Of all that it starts with. */
  readonly names: readonly string[];
  /** Those of its last frame. */
  objects: Frame["objects"];
}

/** All that a scene plays beside its world. A part steps before any that reads its poses. */
export class SceneParts {
  readonly #scene: Scene;
  readonly #world: World;
  readonly #members: Member[] = [];
  /** Who has shown each name, and where in its frame it was last. */
  readonly #owners = new Map<string, { member: Member; index: number }>();
  readonly #stepping = new Set<Member>();
  /** A fault of one part may pass through another that follows it. */
  readonly #placed = new WeakSet<InputError>();

  constructor(scene: Scene, world: World) {
    this.#scene = scene;
    this.#world = world;
    const poseOf = (name: string): Pose | undefined => this.#poseOf(name);
    const surfaceOf: SurfaceOf = (name) => this.#surfaceOf(name);
    // One by one, since a part may read those before it as it starts.
    for (const { path, names, play } of scene.script.rules) {
      this.#members.push({ path, names, part: play(poseOf, world, surfaceOf), objects: [] });
    }
    this.writeFrames(1, [], 0);
  }

  get canJump(): boolean {
    return this.#members.length > 0 && this.#members.every(({ part }) => part.canJump);
  }

  jumpTo(step: number): void {
    for (const { part } of this.#members) part.jumpTo?.(step);
  }

  /** Steps each part up to the world. One whose last step threw is more than one behind. */
  catchUp(): void {
    for (const member of this.#members) this.#bringUp(member);
  }

  /** Puts each part's frame in `frames`, from `start` on. */
  writeFrames(blend: number, frames: Frame[], start: number): void {
    for (let i = 0; i < this.#members.length; i++) {
      frames[start + i] = this.#frameOf(this.#members[i], blend);
    }
  }

  channels(name: string, blend: number): Channels {
    const member = this.#ownerOf(name);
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

  #bringUp(member: Member): void {
    // Of parts that read each other, the one that asked first is seen as it was before its step.
    if (this.#stepping.has(member)) return;
    this.#stepping.add(member);
    try {
      while (member.part.stepCount < this.#world.stepCount)
        this.#use(member, (part) => part.step());
    } finally {
      this.#stepping.delete(member);
    }
  }

  #frameOf(member: Member, blend: number): Frame {
    let frame: Frame;
    try {
      frame = member.part.frame(blend);
    } catch (error) {
      throw this.#place(error, member.path);
    }
    if (frame.objects !== member.objects) this.#claimNames(member, frame.objects);
    return frame;
  }

  #claimNames(member: Member, objects: Frame["objects"]): void {
    objects.forEach(({ name }, index) => {
      const isTaken = this.#world.has(name) || this.#world.hasSoftBody(name);
      if (isTaken || (this.#owners.get(name)?.member ?? member) !== member) {
        const reason = `something else already uses the name ${quote(name)}. Names must be unique.`;
        throw this.#scene.errorAt(member.path, reason);
      }
      this.#owners.set(name, { member, index });
    });
    member.objects = objects;
  }

  #ownerOf(name: string): Member | undefined {
    // It may have come since the last frame.
    if (!this.#owners.has(name) && !this.#world.has(name)) this.writeFrames(1, [], 0);
    return this.#owners.get(name)?.member;
  }

  #poseOf(name: string): Pose | undefined {
    if (this.#world.has(name)) {
      const { position, rotation } = this.#world.body(name);
      return { ...IDENTITY_POSE, position, rotation };
    }
    const member = this.#ownerOf(name);
    if (!member) return undefined;
    this.#bringUp(member);
    const { objects, poses } = this.#frameOf(member, 1);
    const { index } = this.#owners.get(name)!;
    return objects[index]?.name === name ? readPose(poses, index) : undefined;
  }

  #surfaceOf(name: string): ReturnType<SurfaceOf> {
    if (this.#world.has(name)) return this.#world.body(name);
    if (this.#world.hasSoftBody(name)) return this.#world.softBody(name).meshAt(1);
    const member = this.#members.find(({ names }) => names.includes(name));
    if (!member) return undefined;
    this.#bringUp(member);
    const { objects, poses, meshes } = this.#frameOf(member, 1);
    const index = objects.findIndex((object) => object.name === name);
    if (index >= 0) return { shape: objects[index].shape, pose: readPose(poses, index) };
    return meshes?.find(({ description }) => description.name === name);
  }

  /** Calls a part, and gives its faults their place in the scene. */
  #use<Result>({ part, path }: Member, call: (part: Part) => Result): Result {
    try {
      return call(part);
    } catch (error) {
      throw this.#place(error, path);
    }
  }

  #place(error: unknown, path: Path): unknown {
    if (!(error instanceof InputError) || this.#placed.has(error)) return error;
    const placed = this.#scene.errorAt([...path, ...error.path], error.reason, error.cause);
    this.#placed.add(placed);
    return placed;
  }
}
