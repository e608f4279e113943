import type { Actor } from "../scene/expand-body.ts";
import type { ScenePlayer } from "../scene/player.ts";
import { Cast } from "../scene/timeline/cast.ts";
import { didYouMean, InputError, type Path, quote } from "../schema/index.ts";
import type { Body } from "../world/bodies/body.ts";

/** The cast of a scene as it is now, so that a command is checked as an event of its timeline is. */
export class LiveCast extends Cast {
  readonly #player: ScenePlayer;
  readonly #taken: ReadonlySet<string>;

  /** @param type Of the command. Only what it needs is listed, since a world may be large. */
  constructor(player: ScenePlayer, type: string) {
    const { world, scene, rate } = player;
    const { materials, bodyNames, rigs } = scene.script;
    const adding = type === "add" ? [...world.bodies, ...player.frame(1).objects] : [];
    const mechanisms = /Joint|Field/.test(type) ? [...world.joints, ...world.fields] : [];
    const taken = new Set([...adding, ...mechanisms].map(({ name }) => name));
    if (type === "add") for (const name of bodyNames) taken.add(name);
    const bodies = Array.from(taken, (name) => ({ name }));
    super({ bodies, joints: [], fields: [], rigs: [], rules: [], timeline: [], materials, rate });
    this.#player = player;
    this.#taken = taken;
    this.time = world.time;
    for (const [name, rig] of rigs) this.rigs.set(name, rig);
    if (mechanisms.length === 0) return;
    world.joints.forEach(({ name, type }, i) =>
      this.joints.add(name, { type, actors: [] }, ["joints", i]),
    );
    world.fields.forEach(({ name }, i) => this.fields.add(name, null, ["fields", i]));
  }

  override admit(actors: readonly Actor[], group: string | undefined, path: Path): void {
    const clash = actors.find(({ definition }) => this.#taken.has(definition.name));
    if (clash) {
      const reason = `the scene already uses the name ${quote(clash.definition.name)}. Names must be unique.`;
      throw new InputError([...path, "name"], reason);
    }
    super.admit(actors, group, path);
  }

  override find(name: string, path: Path): readonly Actor[] {
    const { world, scene } = this.#player;
    const bodies = this.#bodiesOf(name);
    if (bodies.length === 0) {
      const hint = didYouMean(
        name,
        world.bodies.map((body) => body.name),
      );
      throw new InputError(path, `no body is named ${quote(name)}.${hint}`);
    }
    const tracks = new Map(scene.script.followers.map(({ name, track }) => [name, track]));
    return bodies.map(({ name, type, shape, position, rotation }) => ({
      definition: { name, type, shape, position, rotation },
      track: tracks.get(name),
    }));
  }

  /** The body of that name, or else those of the rig or the repeat. */
  #bodiesOf(name: string): readonly Body[] {
    const { world } = this.#player;
    if (world.has(name)) return [world.body(name)];
    const parts = new Set(this.rigs.get(name)?.parts.bodies.map((body) => body.name));
    return world.bodies.filter(
      (body) => parts.has(body.name) || body.name.replace(/_\d+$/, "") === name,
    );
  }
}
