import type { ReadonlyQuat, ReadonlyVec3 } from "../../math/index.ts";
import type { ScenePlayer } from "../../scene/player.ts";
import { belongsTo } from "../../scene/plot/cast.ts";
import { bodyThing, ruleThing, softThing, swarmThing, type Thing } from "./things.ts";

/** A thing, and how it was when it first appeared. */
export interface Member extends Thing {
  readonly start: { readonly center: ReadonlyVec3; readonly rotation: ReadonlyQuat };
}

/** One name or several, each of one thing or of a repeat or a rig. */
export type Names = string | readonly string[];

/** Those of `all` that `names` stand for. A thing's own name means it alone. */
export function chosen<Named extends { readonly name: string }>(
  all: readonly Named[],
  names: Names,
): Named[] {
  const found = [names].flat().flatMap((wanted) => {
    const exact = all.filter(({ name }) => name === wanted);
    return exact.length > 0 ? exact : all.filter(({ name }) => belongsTo(name, wanted));
  });
  return [...new Set(found)];
}

/** Keeps track of the things that are present in a playing scene. */
export class Stage {
  readonly player: ScenePlayer;
  /** By handle for the world's, since a name may pass to another body. Else by name. */
  readonly #members = new Map<unknown, Member>();
  #present: readonly Member[] = [];
  #lists: readonly unknown[] = [];
  #indices = new Map<string, number>();

  constructor(player: ScenePlayer) {
    this.player = player;
    this.update();
  }

  get present(): readonly Member[] {
    return this.#present;
  }

  /** Call it after each step. */
  update(): void {
    const { player } = this;
    const { world } = player;
    const frame = player.scene.script.rules.length > 0 ? player.frame(1) : undefined;
    const swarms = (frame?.swarms ?? []).filter(({ count }) => count > 0);
    const swarmNames = swarms.map(({ description }) => description.name);
    const lists = [world.bodies, world.softBodies, frame?.objects, JSON.stringify(swarmNames)];
    if (lists.every((list, i) => list === this.#lists[i])) return;
    this.#lists = lists;
    this.#callRoll(frame?.objects ?? [], swarmNames);
  }

  #callRoll(objects: readonly { name: string }[], swarmNames: readonly string[]): void {
    const { player } = this;
    const { world } = player;
    this.#indices = new Map(objects.map(({ name }, i) => [name, i]));
    const ofRules = [...this.#indices.keys()].filter((name) => !world.has(name));
    this.#present = [
      ...world.bodies.map((body) => this.#admit(body, () => bodyThing(body))),
      ...world.softBodies.map((body) => this.#admit(body, () => softThing(body))),
      ...ofRules.map((name) =>
        this.#admit(name, () => ruleThing(player, name, () => this.#indices.get(name)!)),
      ),
      ...swarmNames.map((name) => this.#admit(name, () => swarmThing(player, name))),
    ];
  }

  /** Gives those that are present: the same list until one comes or goes. With no names, all that move. */
  group(names: Names | undefined): () => readonly Member[] {
    let [from, members]: (readonly Member[] | undefined)[] = [];
    return () => {
      if (from === this.#present) return members!;
      from = this.#present;
      return (members = names ? chosen(from, names) : from.filter(({ moves }) => moves));
    };
  }

  #admit(key: unknown, make: () => Thing): Member {
    if (!this.#members.has(key)) {
      const thing = make();
      const start = { center: thing.center(), rotation: thing.rotation() };
      this.#members.set(key, Object.assign(thing, { start }));
    }
    return this.#members.get(key)!;
  }
}
