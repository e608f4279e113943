import { compileFormula } from "../../expression/index.ts";
import type { Measures, Quantity } from "../../scene/format/measure.ts";
import { playScene } from "../../scene/player.ts";
import { isOwnRule } from "../../scene/rules/own-rule.ts";
import type { Scene } from "../../scene/scene.ts";
import { didYouMean, InputError, quote } from "../../schema/index.ts";
import { mustBeOneOf } from "../../schema/wording.ts";
import { memberOf, valueAt } from "../values/changes.ts";
import { JOINT_CHANNEL_NAMES } from "./joints.ts";
import { underMeasure } from "./recorder.ts";
import { chosen, type Names } from "./stage.ts";
import { tallyOf } from "./tally.ts";

const listAt = (scene: Scene, key: string): unknown[] =>
  (memberOf(scene.definition, key) as unknown[] | undefined) ?? [];

function namesOf(scene: Scene) {
  const { bodyNames, softNames, rules, joints, rigs } = scene.script;
  const added = listAt(scene, "timeline").map((event) => valueAt(event, ["joint", "name"]));
  const jointNames = [...joints.map(({ name }) => name), ...added, ...rigs.keys()];
  return {
    body: [...bodyNames],
    thing: [...bodyNames, ...softNames, ...rules.flatMap(({ names }) => names)],
    joint: jointNames.filter((name) => typeof name === "string"),
  };
}

const among = (known: readonly string[], names: Names): string[] =>
  chosen(
    known.map((name) => ({ name })),
    names,
  ).map(({ name }) => name);

function checkNames(key: string, names: Names | undefined, known: string[], noun: string): void {
  const stranger = [names ?? []].flat().find((name) => among(known, name).length === 0);
  if (stranger === undefined) return;
  const hint = didYouMean(
    stranger,
    new Set(known.flatMap((name) => [name.replace(/(_\d+|\..*)$/, ""), name])),
  );
  throw new InputError([key], `${noun} is named ${quote(stranger)}.${hint}`);
}

function checkQuantity(quantity: Quantity, scene: Scene): void {
  const { body, thing, joint } = namesOf(scene);
  const { type, of } = quantity;
  if (type === "broken") checkNames("of", of, joint, "no joint");
  else if (type === "count" || type === "channel")
    checkNames("of", of, [...thing, ...joint], "nothing");
  else if (type === "touching" || type === "hits" || type === "impact") {
    checkNames("of", of, body, "no rigid body");
    checkNames("with", quantity.with, body, "no rigid body");
  } else checkNames("of", of, thing, "no object");
  if (type === "distance" && typeof quantity.to === "string")
    checkNames("to", quantity.to, thing, "no object");
  if (type === "inside" && typeof quantity.region === "string") {
    checkNames("region", quantity.region, body, "no rigid body");
  }
  if (type !== "channel") return;
  const player = playScene(scene);
  const known = new Set([
    ...(of ? among(thing, of) : thing).flatMap((name) =>
      scene.script.softNames.has(name) ? ["volume"] : Object.keys(player.channels(name, 1)),
    ),
    ...(among(joint, of ?? []).length > 0 ? JOINT_CHANNEL_NAMES : []),
  ]);
  if (known.size === 0) throw new InputError(["of"], "it has no channels.");
  if (!known.has(quantity.name))
    throw new InputError(["name"], mustBeOneOf([...known], quantity.name));
}

/**
 * Finds what would be wrong in every run. A fault's path starts with "measures".
 *
 * @param duration The longest that a run may last.
 */
export function checkMeasures(scene: Scene, measures: Measures, duration = scene.duration): void {
  // Code can bring any name.
  const isAllData = !listAt(scene, "rules").some(isOwnRule);
  Object.entries(measures).forEach(([name, measure], i) => {
    underMeasure(name, () => {
      if (typeof measure === "string") {
        return void compileFormula(measure, { variables: Object.keys(measures).slice(0, i) });
      }
      tallyOf(measure, { rate: scene.world.rate, duration });
      if (isAllData) checkQuantity(measure, scene);
    });
  });
}
