import type { ScenePlayer } from "../scene/player.ts";
import { Cast, type Member } from "../scene/timeline/cast.ts";
import { didYouMean, InputError, type Path, quote } from "../schema/index.ts";
import type { Body } from "../world/bodies/body.ts";
import type { SoftBody } from "../world/soft/soft-body.ts";

const isCopyOf = (repeat: string, { name }: Body | SoftBody): boolean =>
  name.replace(/_\d+$/, "") === repeat;

function shownBy(player: ScenePlayer): { name: string }[] {
  const { objects, meshes = [] } = player.frame(1);
  return [...objects, ...meshes.map(({ description }) => description)];
}

/** The cast of a scene as it is now, so that a command is checked as an event of its timeline is. */
export class LiveCast extends Cast {
  readonly #player: ScenePlayer;
  readonly #taken: ReadonlySet<string>;

  /** @param type Of the command. Only what it needs is listed, since a world may be large. */
  constructor(player: ScenePlayer, type: string) {
    const { world, scene, rate } = player;
    const { materials, bodyNames, softNames, rigs } = scene.script;
    const isAdding = type === "add" || type === "addSoftBody";
    const adding = isAdding ? [...world.bodies, ...shownBy(player)] : [];
    const mechanisms = /Joint|Field/.test(type) ? [...world.joints, ...world.fields] : [];
    const taken = new Set([...adding, ...mechanisms].map(({ name }) => name));
    if (isAdding) for (const name of [...bodyNames, ...softNames]) taken.add(name);
    const bodies = Array.from(taken, (name) => ({ name }));
    const nothing = { joints: [], fields: [], rigs: [], rules: [], softBodies: [], timeline: [] };
    super({ ...nothing, bodies, materials, rate });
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

  protected override list(actors: readonly Member[], group: string | undefined, path: Path): void {
    const clash = actors.find(({ definition }) => this.#taken.has(definition.name));
    if (clash) {
      const reason = `the scene already uses the name ${quote(clash.definition.name)}. Names must be unique.`;
      throw new InputError([...path, "name"], reason);
    }
    super.list(actors, group, path);
  }

  override findAny(name: string, path: Path): readonly Member[] {
    const { world, scene } = this.#player;
    const softBodies = world.has(name) ? [] : this.#softBodiesOf(name);
    if (softBodies.length > 0) {
      return softBodies.map((body) => ({
        definition: { name: body.name },
        lowered: { model: world.softStore.modelOf(body) },
      }));
    }
    const bodies = this.#bodiesOf(name);
    if (bodies.length === 0) {
      const hint = didYouMean(
        name,
        [...world.bodies, ...world.softBodies].map((body) => body.name),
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
    return world.bodies.filter((body) => parts.has(body.name) || isCopyOf(name, body));
  }

  #softBodiesOf(name: string): readonly SoftBody[] {
    const { world } = this.#player;
    if (world.hasSoftBody(name)) return [world.softBody(name)];
    return world.softBodies.filter((body) => isCopyOf(name, body));
  }
}
