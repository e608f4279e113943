import { InputError, quote, type Path } from "../../schema/index.ts";
import { expandBody, type Actor, type PlainBody } from "../expand-body.ts";
import type { BodyEntry } from "../format/body.ts";
import type { SceneSettings } from "../format/scene.ts";
import type { TimelineEvent } from "../format/timeline.ts";
import { SCENE_LIMITS } from "../limits.ts";
import { MaterialLibrary } from "../materials.ts";
import { Namer } from "../names.ts";
import { Roster } from "./roster.ts";
import type { Track } from "./track.ts";

/** An event of the timeline, with the bodies that it adds or acts on. */
export interface Cue {
  readonly event: TimelineEvent;
  readonly actors: readonly Actor[];
}

/** A body that follows a track from step `from` until step `until`. */
export interface Follower {
  readonly name: string;
  readonly track: Track;
  readonly from: number;
  until: number;
}

/** A scene's bodies and timeline, expanded and checked. */
export interface Script {
  readonly bodies: readonly PlainBody[];
  /** By the number of steps taken when they act. */
  readonly cues: ReadonlyMap<number, readonly Cue[]>;
  readonly followers: readonly Follower[];
}

/** The first step that is not before `time`, forgiving a time such as 0.1 its rounding. */
function stepAt(time: number, rate: number): number {
  return Math.max(0, Math.ceil(time * rate - 1e-6));
}

function checkCanAct({ type }: TimelineEvent, { definition, track }: Actor, path: Path): void {
  const refuse = (why: string): never => {
    throw new InputError(path, `${quote(definition.name)} ${why}`);
  };
  if (type === "impulse" && definition.type !== "dynamic") {
    refuse(`is ${definition.type}, and an impulse moves only a dynamic body.`);
  }
  if (type === "setVelocity" && definition.type === "static") refuse("is static, and cannot move.");
  if (type === "setVelocity" && track) refuse("follows keyframes, which decide its velocity.");
}

export function writeScript({
  bodies: entries,
  timeline,
  materials: own,
  rate,
}: SceneSettings): Script {
  const additions = timeline.filter((event) => event.type === "add");
  const materials = new MaterialLibrary(own);
  const namer = new Namer([...entries, ...additions.map(({ body }) => body)]);
  const roster = new Roster(new Map(additions.map(({ body, time }) => [body.name, time])));
  const bodies: PlainBody[] = [];
  const scenery = new Set<PlainBody>();
  const followers = new Map<Actor, Follower>();
  let allowance: number = SCENE_LIMITS.bodies;

  function enter(
    entry: BodyEntry,
    step: number,
    obstacles: Iterable<PlainBody>,
    path: Path,
  ): Actor[] {
    const context = { materials, namer, rate, arrival: step / rate, obstacles, allowance };
    const actors = expandBody(entry, context, path);
    allowance -= actors.length;
    roster.add(actors, entry.repeat && entry.name, path);
    for (const actor of actors) {
      const { definition, track } = actor;
      if (definition.type === "static") scenery.add(definition);
      if (track)
        followers.set(actor, { name: definition.name, track, from: step, until: Infinity });
    }
    return actors;
  }

  function leave(actors: readonly Actor[], step: number, time: number): void {
    roster.remove(actors, time);
    for (const actor of actors) {
      scenery.delete(actor.definition);
      const follower = followers.get(actor);
      if (follower) follower.until = step;
    }
  }

  function cast(event: TimelineEvent, step: number, path: Path): readonly Actor[] {
    if (event.type === "explosion") return [];
    // Where moving bodies will be by then is not known yet, so a scatter avoids only static ones.
    if (event.type === "add") return enter(event.body, step, scenery, path);
    const actors = roster.find(event.body, path);
    for (const actor of actors) checkCanAct(event, actor, path);
    if (event.type === "remove") leave(actors, step, event.time);
    return actors;
  }

  entries.forEach((entry, index) => {
    for (const actor of enter(entry, 0, bodies, ["bodies", index])) bodies.push(actor.definition);
  });

  const cues = new Map<number, Cue[]>();
  for (const [index, event] of [...timeline.entries()].sort(([, a], [, b]) => a.time - b.time)) {
    const step = stepAt(event.time, rate);
    const due = cues.get(step) ?? [];
    due.push({ event, actors: cast(event, step, ["timeline", index, "body"]) });
    cues.set(step, due);
  }
  return { bodies, cues, followers: [...followers.values()] };
}
