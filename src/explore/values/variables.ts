import { codedSceneFormat } from "../../scene/format/scene.ts";
import type { Variation } from "../../scene/format/variation.ts";
import { formatPath, InputError, parse, type Path, quote } from "../../schema/index.ts";
import type { Subject } from "../subject.ts";
import { namesFile } from "../variants.ts";
import { type Addressee, type Target, targetsOf } from "./address.ts";
import { type Change, startsWith, valueAt } from "./changes.ts";
import { type Spread, spreadOf } from "./spread.ts";

/** A value of a scene that differs from run to run. */
export interface Variable extends Spread {
  /** As the user wrote it. */
  readonly address: string;
  /** Where it is in the scene: more than one place if the address lists several. */
  readonly paths: readonly Path[];
  /** What gives the scene this value, in the order in which to make them. */
  changes(value: unknown): Change[];
}

/** Gives a fault that `work` throws its place among the settings. */
async function under<Result>(address: string, work: () => Result): Promise<Awaited<Result>> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(["vary", address, ...error.path], error.reason);
  }
}

/** Why the scene cannot be made with these changes, if it cannot. */
async function faultOf(subject: Subject, changes: Change[]): Promise<InputError | undefined> {
  try {
    await subject.vary(changes);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

const changesOf = (targets: readonly Target[], value: unknown): Change[] =>
  targets.flatMap(({ defaults, path }) => [...defaults, { path, value }]);

/** A random seed or count needs no step: the scene is asked whether it would take a fraction. */
async function withWholeSteps(subject: Subject, targets: Target[], variation: Variation) {
  if (Array.isArray(variation) || variation.step !== undefined) return variation;
  const { min, max } = variation;
  if (min === undefined || ![min, max].flat().every(Number.isInteger)) return variation;
  const between = Array.isArray(min) ? min.map((part) => part + 0.5) : (min as number) + 0.5;
  const fault = await faultOf(subject, changesOf(targets, between));
  return fault?.reason.includes("whole number") ? { ...variation, step: 1 } : variation;
}

/** Refuses a key that no value could make right. Any other fault is left to the run that has it. */
async function checkKeys(subject: Subject, targets: Target[], spread: Spread): Promise<void> {
  if (targets.every(({ path }) => valueAt(subject.written, path) !== undefined)) return;
  const value = spread.valueAt(Array(spread.size).fill(0));
  const fault = await faultOf(subject, changesOf(targets, value));
  if (!fault || !/^unknown key|goes inside/.test(fault.reason)) return;
  if (targets.some(({ path }) => startsWith(path, fault.path))) {
    throw new InputError([], fault.reason);
  }
}

function checkOverlap(targets: readonly Target[], earlier: readonly Variable[]): void {
  for (const { path } of targets) {
    const rival = earlier.find(({ paths }) =>
      paths.some((other) => startsWith(path, other) || startsWith(other, path)),
    );
    if (!rival) continue;
    throw new InputError([], `${quote(rival.address)} already varies ${formatPath(path)}.`);
  }
}

/** Checks what is to be varied against the scene. A fault's path starts with "vary". */
export async function variablesOf(
  subject: Subject,
  vary: Readonly<Record<string, Variation>>,
): Promise<Variable[]> {
  const { written, scene } = subject;
  let settings: unknown;
  const addressee: Addressee = {
    written,
    entryOf: (name) => scene.entryOf(name),
    defaultAt: (path) => valueAt((settings ??= parse(codedSceneFormat, scene.definition)), path),
  };
  const variables: Variable[] = [];
  const filled = new Set<string>();
  for (const [address, given] of Object.entries(vary)) {
    await under(address, async () => {
      const found = targetsOf(address, addressee);
      checkOverlap(found, variables);
      const spread = spreadOf(await withWholeSteps(subject, found, given));
      await checkKeys(subject, found, spread);
      // Jobs carry their files, so those that only some runs name are read now.
      for (const value of Array.isArray(given) ? given : (given.oneOf ?? [])) {
        const changes = changesOf(found, value);
        if (changes.some(namesFile)) await faultOf(subject, changes);
      }
      // A default that is written out a second time would undo the first change to it.
      const isNew = ({ path }: Change): boolean =>
        filled.size < filled.add(JSON.stringify(path)).size;
      const targets = found.map(({ path, defaults }) => ({
        path,
        defaults: defaults.filter(isNew),
      }));
      const paths = targets.map(({ path }) => path);
      variables.push({ ...spread, address, paths, changes: (value) => changesOf(targets, value) });
    });
  }
  return variables;
}
