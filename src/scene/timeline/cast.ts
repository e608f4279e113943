import type { Wiggle } from "../../noise/wiggle.ts";
import {
  InputError,
  partsOf,
  quote,
  type JointType,
  type Path,
  type Shape,
} from "../../schema/index.ts";
import { LayerCount } from "../../schema/layers.ts";
import { showCount } from "../../schema/wording.ts";
import { stepAt } from "../../simulation/steps.ts";
import type { SoftModel } from "../../world/soft/model.ts";
import { expandBody, type Actor, type PlainBody } from "../expand-body.ts";
import type { BodyEntry } from "../format/body.ts";
import type { SceneSettings } from "../format/scene.ts";
import { SCENE_LIMITS } from "../limits.ts";
import { MaterialLibrary } from "../materials.ts";
import { Namer } from "../names.ts";
import type { Solid } from "../repeats/copies.ts";
import { expandSoftBody, type SoftActor } from "../soft/expand.ts";
import type { SoftEntry } from "../soft/format.ts";
import { SoftTally } from "../soft/tally.ts";
import type { Follower } from "./follow.ts";
import { Register } from "./register.ts";
import type { CastRig } from "./rig-cues.ts";
import { Roster } from "./roster.ts";

interface CastJoint {
  readonly type: JointType;
  readonly actors: readonly Actor[];
}

/** A soft body, as far as events are checked against it. */
export interface SoftMember {
  readonly definition: { readonly name: string };
  readonly lowered: { readonly model: SoftModel };
}

/** Bodies and soft bodies share their names. */
export type Member = Actor | SoftMember;

const isSoft = (member: Member): member is SoftMember => "lowered" in member;

type CastList = Pick<
  SceneSettings,
  "fields" | "joints" | "materials" | "rate" | "rigs" | "rules" | "softBodies" | "timeline"
> & {
  readonly bodies: readonly Pick<BodyEntry, "name" | "repeat">[];
};

/** All that is in a scene as it is read in order of time, so that faults are found before playing. */
export class Cast {
  /** Those that are there before the timeline acts. */
  readonly firstBodies: PlainBody[] = [];
  readonly bodyNames = new Set<string>();
  /** Of all soft bodies, and of those that are there before the timeline acts. */
  readonly softNames = { all: new Set<string>(), first: new Set<string>() };
  readonly followers = new Map<Actor, Follower>();
  readonly wiggles = new Map<string, Wiggle>();
  /** Of the bodies whose shape the timeline has changed. */
  readonly shapes = new Map<Actor, Shape>();
  readonly layers = new LayerCount();
  readonly joints: Register<CastJoint>;
  /** By name, of every joint so far. */
  readonly jointTypes = new Map<string, JointType>();
  readonly fields: Register<null>;
  readonly rigs = new Map<string, CastRig>();
  /** The names of the rigs that the timeline adds. */
  readonly rigsToCome: ReadonlySet<string | undefined>;
  readonly namer: Namer;
  /** Of the event that is being read. */
  time: number | undefined;
  /** Whether any body has a `squash` look. */
  squashes = false;
  readonly #rate: number;
  readonly #materials: MaterialLibrary;
  readonly #roster: Roster<Member>;
  readonly #softTally = new SoftTally();
  readonly #firstSoftSolids: Solid[] = [];
  readonly #scenery = new Set<PlainBody>();
  #allowance: number = SCENE_LIMITS.bodies;
  #repeatedHeights = 0;

  constructor(scene: CastList) {
    const { bodies, joints, fields, rigs, rules, softBodies, timeline, materials, rate } = scene;
    const arrivals = (key: "body" | "joint" | "field" | "rig" | "softBody") =>
      timeline.flatMap((event) => {
        const entry = (event as Record<string, unknown>)[key];
        return typeof entry === "object"
          ? [{ ...(entry as { name?: string }), time: event.time }]
          : [];
      });
    const timesOf = (entries: ReturnType<typeof arrivals>) =>
      new Map(entries.map(({ name, time }) => [name, time]));
    const [newJoints, newFields] = [arrivals("joint"), arrivals("field")];
    const newcomers = [...arrivals("body"), ...arrivals("rig"), ...arrivals("softBody")];

    this.#rate = rate;
    this.rigsToCome = new Set(arrivals("rig").map(({ name }) => name));
    this.#materials = new MaterialLibrary(materials);
    this.namer = new Namer(
      [bodies, joints, fields, rigs, rules, softBodies, newcomers, newJoints, newFields].flat(),
    );
    this.#roster = new Roster(timesOf(newcomers));
    this.fields = new Register("field", timesOf(newFields));
    this.joints = new Register("joint", timesOf(newJoints), ({ actors }) =>
      actors.map((actor) => this.#roster.removedAt(actor)).find((time) => time !== undefined),
    );
  }

  /** Expands an entry of `bodies`, and takes its bodies in. */
  enter(entry: BodyEntry, path: Path): Actor[] {
    const rate = this.#rate;
    const context = {
      materials: this.#materials,
      namer: this.namer,
      rate,
      arrival: this.#step / rate,
      // Where moving bodies will be later on is not known yet, so a scatter then avoids only static ones.
      obstacles: this.time === undefined ? this.firstBodies : this.#scenery,
      allowance: this.#allowance,
    };
    const actors = expandBody(entry, context, path);
    if (entry.repeat) this.#countHeights(entry.shape, actors.length, [...path, "repeat"]);
    this.layers.addBody(entry, path);
    this.admit(actors, entry.repeat && entry.name, path);
    return actors;
  }

  /** @param group A name that stands for all of them. */
  admit(actors: readonly Actor[], group: string | undefined, path: Path): void {
    this.#allowance -= actors.length;
    if (this.#allowance < 0) {
      throw new InputError(path, `a scene may have at most ${SCENE_LIMITS.bodies} bodies.`);
    }
    this.list(actors, group, path);
    for (const actor of actors) {
      const { definition, track, wiggle } = actor;
      this.bodyNames.add(definition.name);
      if (this.time === undefined) this.firstBodies.push(definition);
      if (definition.type === "static") this.#scenery.add(definition);
      if (definition.look?.squash) this.squashes = true;
      if (wiggle) this.wiggles.set(definition.name, wiggle);
      if (!track) continue;
      this.followers.set(actor, {
        name: definition.name,
        track,
        from: this.#step,
        until: Infinity,
      });
    }
  }

  /** Expands an entry of `softBodies`, and takes its bodies in. */
  enterSoft(entry: SoftEntry, path: Path): SoftActor[] {
    const isFirst = this.time === undefined;
    const isScattered = [entry.repeat].flat().at(-1)?.type === "scatter";
    const obstacles =
      isFirst && isScattered ? [...this.firstBodies, ...this.#firstSoftSolids] : this.#scenery;
    const context = { namer: this.namer, obstacles, allowance: SCENE_LIMITS.bodies };
    const actors = expandSoftBody(entry, context, path);
    this.#softTally.add(actors, entry.repeat ? [...path, "repeat"] : path);
    this.layers.addBody(entry, path);
    this.list(actors, entry.repeat && entry.name, path);
    for (const { definition, solid } of actors) {
      this.softNames.all.add(definition.name);
      if (!isFirst) continue;
      this.softNames.first.add(definition.name);
      this.#firstSoftSolids.push(solid);
    }
    return actors;
  }

  leave(actors: readonly Member[]): void {
    this.#roster.remove(actors, this.time ?? 0);
    for (const actor of actors) {
      if (isSoft(actor)) continue;
      this.#scenery.delete(actor.definition);
      const follower = this.followers.get(actor);
      if (follower) follower.until = this.#step;
    }
  }

  /** The bodies present that `name` stands for, be they rigid or soft. */
  findAny(name: string, path: Path): readonly Member[] {
    return this.#roster.find(name, path);
  }

  /** The rigid bodies present that `name` stands for. */
  find(name: string, path: Path): readonly Actor[] {
    const members = this.findAny(name, path);
    if (!isSoft(members[0])) return members as readonly Actor[];
    throw new InputError(path, `${quote(name)} is a soft body, and this takes a rigid one.`);
  }

  findSoft(name: string, path: Path): readonly SoftMember[] {
    const members = this.findAny(name, path);
    if (isSoft(members[0])) return members as readonly SoftMember[];
    throw new InputError(path, `${quote(name)} is a rigid body, and this takes a soft one.`);
  }

  /** Whether what is present under `name` is soft. */
  isSoft(name: string, path: Path): boolean {
    return isSoft(this.findAny(name, path)[0]);
  }

  /** The entry that gives `name` to a body, a repeat or a rig, at any time. */
  userOf(name: string): Path | undefined {
    return this.#roster.userOf(name);
  }

  findOne(name: string, path: Path): Actor {
    const [actor] = this.findAny(name, path);
    if (actor.definition.name === name) return this.find(name, path)[0];
    const reason = `${quote(name)} is a repeat, a rig or a character. Name one of its bodies, such as ${quote(actor.definition.name)}.`;
    throw new InputError(path, reason);
  }

  protected list(members: readonly Member[], group: string | undefined, path: Path): void {
    this.#roster.add(members, group, path);
  }

  #countHeights(repeated: Shape, copies: number, path: Path): void {
    for (const { shape } of partsOf(repeated)) {
      if (shape.type === "heightfield") this.#repeatedHeights += copies * shape.heights.length;
    }
    if (this.#repeatedHeights <= SCENE_LIMITS.repeatedHeights) return;
    const limit = showCount(SCENE_LIMITS.repeatedHeights);
    throw new InputError(path, `the copies of a scene's ground may have ${limit} heights in all.`);
  }

  get #step(): number {
    return stepAt(this.time ?? 0, this.#rate);
  }
}
