import { IDENTITY_POSE, type Pose } from "../../clip/clip.ts";
import type { Quat, Vec3 } from "../../math/index.ts";
import { ActorPlayer } from "../../rules/actor-player.ts";
import { RuleSimulation } from "../../rules/own/rule-simulation.ts";
import { DEFAULT_SHAPE } from "../../rules/own/rule.ts";
import { didYouMean, formatPath, InputError, quote, type Path } from "../../schema/index.ts";
import { DEFAULT_MATERIAL } from "../../schema/material.ts";
import { readPose } from "../../simulation/poses.ts";
import type { SceneSettings } from "../format/scene.ts";
import { prepareParticles } from "../particles/entry.ts";
import { SwarmTally } from "../particles/swarm-tally.ts";
import type { Cast } from "../timeline/cast.ts";
import type { PlayPart, RuleContext } from "./kind.ts";
import { kindOf } from "./kinds.ts";
import { WiggledPart } from "./wiggled.ts";

type Entry = SceneSettings["rules"][number];

/** A checked entry of `rules`, which can be played many times. */
export interface CastRule {
  readonly path: Path;
  /** Of the objects, meshes and swarms that it starts with. */
  readonly names: readonly string[];
  readonly play: PlayPart;
}

/** Checks a scene's rules, and gives each after those that it follows, and all after the `skins`. */
export function enterRules(
  scene: SceneSettings,
  cast: Cast,
  skins: readonly CastRule[],
): CastRule[] {
  const { gravity, rate } = scene;
  const entries: readonly Entry[] = scene.rules;
  const names = entries.map(({ name, type }) => name ?? cast.namer.generate(type ?? "rule"));
  const entered = [...skins];
  const tally = new SwarmTally();
  const begun = new Set<number>();
  const starts = new Map<string, Pose>();
  const meshes = new Set([...cast.softNames.first, ...skins.flatMap((skin) => skin.names)]);
  /** Who shows each name, be it an object, a mesh or a swarm. */
  const users = new Map<string, Path>();
  /** A fault of a followed entry already has its whole path. */
  const placed = new WeakSet<InputError>();

  function follow(name: string, path: Path): Pose {
    const owners = [...names.keys()].filter((i) => isNamedAfter(name, names[i]));
    owners.forEach(enter);
    // A rule of the user's may give its objects any names.
    if (!starts.has(name)) entries.forEach(({ type }, i) => type ?? enter(i));
    const start = starts.get(name);
    if (start) return start;
    const body = cast.firstBodies.find((each) => each.name === name);
    if (!body) throw new InputError(path, explainAbsence(name));
    const { position, rotation } = { ...IDENTITY_POSE, ...body };
    return { ...IDENTITY_POSE, position: position as Vec3, rotation: rotation as Quat };
  }

  function watch(name: string, path: Path): void {
    if (!meshes.has(name)) follow(name, path);
  }

  function explainAbsence(name: string): string {
    if (users.has(name) || meshes.has(name))
      return `${quote(name)} is not one object, so it has no pose to follow.`;
    if (names.includes(name)) return `following ${quote(name)} leads back to this rule.`;
    if (cast.userOf(name)) return `${quote(name)} is not one body that is there from the start.`;
    const known = [...cast.firstBodies.map((body) => body.name), ...names];
    return `no body or rule is named ${quote(name)}.${didYouMean(name, known)}`;
  }

  function contextOf(entry: Entry, name: string): RuleContext {
    return {
      name,
      gravity,
      rate,
      follow,
      appearance: (shape, look) => ({
        name,
        shape: ("shape" in entry && entry.shape) || shape,
        look: { ...DEFAULT_MATERIAL.look, ...look, ...("look" in entry && (entry.look as object)) },
      }),
    };
  }

  function admit(rule: Omit<CastRule, "names">): void {
    const frame = rule.play(() => undefined).frame(1);
    tally.add(frame.swarms);
    const others = [...(frame.meshes ?? []), ...(frame.swarms ?? [])];
    const shown = [...frame.objects, ...others.map((each) => each.description)];
    for (const { name } of shown) {
      const earlier = cast.userOf(name) ?? users.get(name);
      if (earlier) {
        const reason = `${formatPath(earlier)} already uses the name ${quote(name)}. Names must be unique.`;
        throw new InputError(["name"], reason);
      }
      users.set(name, rule.path);
    }
    frame.objects.forEach(({ name }, i) => starts.set(name, readPose(frame.poses, i)));
    for (const { description } of frame.meshes ?? []) meshes.add(description.name);
    entered.push({ ...rule, names: shown.map(({ name }) => name) });
  }

  function enter(index: number): void {
    if (begun.has(index)) return;
    begun.add(index);
    const entry = entries[index];
    enterAt(["rules", index], () => prepare(entry, contextOf(entry, names[index])));
  }

  function enterAt(path: Path, make: () => CastRule["play"]): void {
    try {
      admit({ path, play: make() });
    } catch (error) {
      if (!(error instanceof InputError) || placed.has(error)) throw error;
      const whole = new InputError([...path, ...error.path], error.reason, undefined, error.cause);
      placed.add(whole);
      throw whole;
    }
  }

  for (const index of entries.keys()) enter(index);
  scene.particles.forEach((entry, i) => {
    const context = {
      name: entry.name ?? cast.namer.generate("particles"),
      gravity,
      rate,
      follow,
      watch,
    };
    enterAt(["particles", i], () => prepareParticles(entry, context, i));
  });
  return entered;
}

function prepare(entry: Entry, context: RuleContext): CastRule["play"] {
  // A plant wiggles as a whole, by itself: limb by limb, it would come apart.
  if ("wiggle" in entry && entry.type !== "lSystem") {
    const { wiggle, ...steady } = entry;
    const play = prepare(steady, context);
    return wiggle ? (poseOf) => new WiggledPart(play(poseOf), wiggle) : play;
  }
  if (entry.type === undefined) {
    const rule = { ...entry, ...context.appearance(DEFAULT_SHAPE) };
    return (poseOf) => new RuleSimulation(rule, context.rate, poseOf);
  }
  const made = kindOf(entry.type).actors(entry, context);
  if (typeof made === "function") return made;
  const actors = [made].flat();
  return (poseOf) => new ActorPlayer(actors, context.rate, poseOf);
}

/** An entry's objects are named `name`, `name_0` or `name.part`. */
function isNamedAfter(object: string, entry: string): boolean {
  return object === entry || object.startsWith(`${entry}_`) || object.startsWith(`${entry}.`);
}
