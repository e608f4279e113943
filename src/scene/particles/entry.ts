import type { Pose } from "../../clip/clip.ts";
import { namesIn } from "../../expression/index.ts";
import { quat } from "../../math/index.ts";
import type { KindSettings } from "../../particles/format.ts";
import { ParticlePlayer } from "../../particles/player.ts";
import type { Kind, Leader, ParticlePath, Place } from "../../particles/settings.ts";
import { worldCollider } from "../../particles/world-collider/collider.ts";
import type { PoseOf } from "../../rules/actor.ts";
import { InputError, type Path } from "../../schema/index.ts";
import type { WrittenVector } from "../format/formulas.ts";
import { FormulaSet } from "../rules/formula-set.ts";
import type { PlayPart, RuleContext } from "../rules/kind.ts";
import { POINT, prepareEmitter, type Watch } from "./emitters.ts";
import type { ParticleEntry } from "./format.ts";

type Parameters = ReadonlyMap<string, number>;
type Context = Pick<RuleContext, "name" | "gravity" | "rate" | "follow"> & {
  readonly watch: Watch;
};

function compilePath(written: WrittenVector, parameters: Parameters, path: Path): ParticlePath {
  const variables = ["age", "life", "r1", "r2", "r3", "r4"];
  const offset = new FormulaSet({ variables, parameters }).vector(written, path);
  const values = new Float64Array(variables.length);
  return (age, random, life) => {
    values[0] = age;
    values[1] = life;
    for (let i = 0; i < random.length; i++) values[2 + i] = random[i];
    return offset(values);
  };
}

function withPaths<Entry extends KindSettings<WrittenVector>>(
  entry: Entry,
  parameters: Parameters,
  path: Path,
): Omit<Entry, keyof Kind> & Kind {
  const children = (key: "onDeath" | "onImpact"): Kind["onDeath"] =>
    entry[key].map((child, i) => withPaths(child, parameters, [...path, key, i]));
  return {
    ...entry,
    path: entry.path && compilePath(entry.path, parameters, [...path, "path"]),
    onDeath: children("onDeath"),
    onImpact: children("onImpact"),
  };
}

/** A value, unless its formulas use the time. */
function overTime<Value>(
  written: object,
  formula: (values: number[]) => Value,
): Value | ((time: number) => Value) {
  const start = formula([0]);
  const moves = Object.values(written).some((part) => [...namesIn(String(part))].includes("t"));
  return moves ? (time) => formula([time]) : start;
}

function leaderOf(entry: ParticleEntry, context: Context): (poseOf: PoseOf) => Leader | undefined {
  const { follow, followRotation } = entry;
  if (follow === undefined) return () => undefined;
  const placeOf = ({ position, rotation }: Pose): Place => ({
    position,
    rotation: followRotation ? rotation : quat.IDENTITY,
  });
  const start = placeOf(context.follow(follow, ["follow"]));
  return (poseOf) => ({
    start,
    now() {
      const pose = poseOf(follow);
      return pose && placeOf(pose);
    },
  });
}

/** @param index The entry's, which is its seed unless it has one, so that no two are alike. */
export function prepareParticles(entry: ParticleEntry, context: Context, index: number): PlayPart {
  const parameters = FormulaSet.parameters(entry.parameters);
  const formulas = new FormulaSet({ variables: ["t"], parameters });
  const leader = leaderOf(entry, context);
  const emitter = prepareEmitter(entry.emitter, context.watch);
  if (entry.emitter.type === "surface" && entry.follow !== undefined) {
    throw new InputError(
      ["follow"],
      'a "surface" emitter already moves with its object. Leave this out.',
    );
  }
  const { collide } = entry;
  const which = typeof collide === "object" ? collide : {};
  which.exclude?.forEach((name, i) => context.watch(name, ["collide", "exclude", i]));
  const settings = {
    ...withPaths({ ...entry, emitter: POINT }, parameters, []),
    name: context.name,
    seed: entry.seed ?? index,
    position: overTime(entry.position, formulas.vector(entry.position, ["position"])),
    rotation: overTime(entry.rotation, formulas.rotation(entry.rotation, ["rotation"])),
  };
  return (poseOf, world, surfaceOf) => {
    const collider = world && collide ? worldCollider(world, which) : undefined;
    const playing = { ...settings, ...emitter(surfaceOf), leader: leader(poseOf), collider };
    return new ParticlePlayer({ ...playing, isTrial: !world }, context.rate, context.gravity);
  };
}
