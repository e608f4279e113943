import type { Formula } from "../../expression/index.ts";
import { didYouMean, InputError, quote, type JointType, type Path } from "../../schema/index.ts";
import { LIMITS, type Range } from "../../schema/limits.ts";
import { isWithin } from "../../schema/numbers.ts";
import { numberFault } from "../../schema/wording.ts";
import { stepAt } from "../../simulation/steps.ts";
import type { World } from "../../world/world.ts";
import type { ControllerEntry } from "../format/controller.ts";
import { FormulaSet } from "../rules/formula-set.ts";

/** A motor that follows a formula from step `from` until step `until`. */
export interface Control {
  readonly joint: string;
  readonly key: "target" | "speed";
  readonly formula: Formula;
  readonly from: number;
  readonly until: number;
  readonly path: Path;
}

const TURNING = { target: LIMITS.angle, speed: LIMITS.angularVelocity };
/** For each type of joint whose motor has one number. */
const RANGES: Partial<Record<JointType, Record<Control["key"], Range>>> = {
  hinge: TURNING,
  wheel: TURNING,
  slider: { target: LIMITS.position, speed: LIMITS.velocity },
  distance: { target: LIMITS.length, speed: LIMITS.velocity },
};

function checkJoint(name: string, types: ReadonlyMap<string, JointType>, path: Path): void {
  const type = types.get(name);
  if (type && RANGES[type]) return;
  const reason = type
    ? `${quote(name)} is a ${type} joint. A controller drives a hinge, a slider, a distance joint or a wheel.`
    : `no joint is named ${quote(name)}.${didYouMean(name, types.keys())}`;
  throw new InputError(path, reason);
}

/** @param types Of all the scene's joints, with those that the timeline adds. */
export function enterController(
  entry: ControllerEntry,
  types: ReadonlyMap<string, JointType>,
  rate: number,
  at: Path,
): Control[] {
  if (entry.stop !== undefined && entry.stop < entry.start) {
    throw new InputError([...at, "stop"], `must not be before "start", which is ${entry.start} s.`);
  }
  const parameters = FormulaSet.parameters(entry.parameters, at);
  const formulas = new FormulaSet({ variables: ["t"], parameters });
  const from = stepAt(entry.start, rate);
  const until = entry.stop === undefined ? Infinity : stepAt(entry.stop, rate);
  return (["target", "speed"] as const).flatMap((key) =>
    Object.entries(entry[`${key}s`]).map(([joint, written]) => {
      const path = [...at, `${key}s`, joint];
      checkJoint(joint, types, path);
      if (key === "speed" && Object.hasOwn(entry.targets, joint)) {
        throw new InputError(path, `${quote(joint)} has a target too. Give it one or the other.`);
      }
      return { joint, key, formula: formulas.number(written, path), from, until, path };
    }),
  );
}

/** Sets a motor for the coming step: a target for its end, or a speed for its middle. */
export function control(world: World, { joint, key, formula, from, until, path }: Control): void {
  const step = world.stepCount;
  if (step < from || step >= until || !world.hasJoint(joint)) return;
  const time = (step + (key === "target" ? 1 : 0.5)) / world.rate;
  const value = formula([time]);
  const driven = world.joint(joint);
  const range = RANGES[driven.type]?.[key];
  if (!range) return;
  if (isWithin(value, range)) return driven.aimMotor(key, value);
  const when = `at t = ${Number(time.toFixed(6))} s`;
  throw new InputError(path, `${when}, the ${key} ${numberFault(value, range)}`);
}
