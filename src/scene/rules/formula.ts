import * as z from "zod/mini";
import type { Actor } from "../../rules/actor.ts";
import { defaulted, required } from "../../schema/help.ts";
import { InputError, name, quote } from "../../schema/index.ts";
import {
  formula,
  formulaRotation,
  formulaScale,
  formulaVector,
  nameFault,
  parameters,
} from "../format/formulas.ts";
import { FormulaSet, MAX_NAMES } from "./formula-set.ts";
import { ruleKeys, ruleKind } from "./kind.ts";

const variable = z.strictObject({
  name: required(name, "What the formulas call it."),
  start: defaulted(formula, 0, "Its value at time 0: a number, or a formula of the parameters."),
  next: required(
    formula,
    "Its value a step of dt after t. Variables above it have their new values already.",
  ),
});

const format = z.strictObject({
  type: required(z.literal("formula"), "An object that moves by formulas of the time, t."),
  ...ruleKeys,
  parameters,
  state: defaulted(
    z.array(variable).check(z.maxLength(MAX_NAMES)),
    [],
    "Variables that are updated on every step, in this order.",
  ),
  position: defaulted(formulaVector, [0, 0, 0], "A number or a formula for each axis, in metres."),
  rotation: defaulted(formulaRotation, {}, 'Formulas of its angles, as in { "y": "t * 90deg" }.'),
  scale: defaulted(formulaScale, 1, "A number or a formula, or one for each axis."),
});

function checkNames(names: readonly string[], parameters: ReadonlyMap<string, number>): void {
  names.forEach((name, i) => {
    const isTaken = parameters.has(name) || names.indexOf(name) < i;
    const fault = isTaken
      ? `${quote(name)} is already a parameter or a variable.`
      : nameFault(name);
    if (fault) throw new InputError(["state", i, "name"], fault);
  });
}

export const formulaKind = ruleKind(format, (settings, context): Actor<readonly number[]> => {
  const parameters = FormulaSet.parameters(settings.parameters);
  const names = settings.state.map(({ name }) => name);
  checkNames(names, parameters);
  const clock = ["t", "dt"];
  const atStart = new FormulaSet({ variables: clock, parameters });
  const formulas = new FormulaSet({ variables: [...clock, ...names], parameters });
  const updates = settings.state.map(({ next }, i) => formulas.number(next, ["state", i, "next"]));
  const position = formulas.vector(settings.position, ["position"]);
  const rotation = formulas.rotation(settings.rotation, ["rotation"]);
  const scale = formulas.vector(settings.scale, ["scale"]);
  const dt = 1 / context.rate;
  const between = (previous: readonly number[], next: readonly number[], blend: number) =>
    next.map((value, i) =>
      value === previous[i] ? value : previous[i] * (1 - blend) + value * blend,
    );

  return {
    ...context.appearance({ type: "sphere", radius: 0.25 }),
    start: settings.state.map(({ start }, i) =>
      atStart.number(start, ["state", i, "start"])([0, dt]),
    ),
    step(state, dt, time) {
      const values = [time, dt, ...state];
      updates.forEach((update, i) => (values[clock.length + i] = update(values)));
      return values.slice(clock.length);
    },
    pose(previous, next, blend, time) {
      const values = [time, dt, ...between(previous, next, blend)];
      return { position: position(values), rotation: rotation(values), scale: scale(values) };
    },
    channels: (previous, next, blend) =>
      Object.fromEntries(between(previous, next, blend).map((value, i) => [names[i], value])),
  };
});
