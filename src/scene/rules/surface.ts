import * as z from "zod/mini";
import { compileFormula, namesIn } from "../../expression/index.ts";
import { AnimatedSurface } from "../../noise/surfaces/animated-surface.ts";
import { type SurfaceFunction, surfaceKeys } from "../../noise/surfaces/options.ts";
import { optional, required } from "../../schema/help.ts";
import { InputError, type Path, quote } from "../../schema/index.ts";
import { orientation } from "../format/angles.ts";
import { formula, formulaVector, parameters, type Written } from "../format/formulas.ts";
import { FormulaSet } from "./formula-set.ts";
import { ruleKeys, ruleKind } from "./kind.ts";

const format = z.strictObject({
  type: required(
    z.literal("surface"),
    "A sheet that moves by noise, or by formulas of u, v and t.",
  ),
  name: ruleKeys.name,
  look: ruleKeys.look,
  wiggle: ruleKeys.wiggle,
  ...surfaceKeys,
  rotation: optional(orientation, "How it is turned."),
  parameters,
  height: optional(
    formula,
    "Of a level sheet, in metres: a formula of t, and of u and v from 0 to 1.",
  ),
  point: optional(formulaVector, "A formula of u, v and t for each axis, in metres."),
});

const VARIABLES = ["u", "v", "t"];

export const surfaceKind = ruleKind(format, (settings, { name, rate }) => {
  const { type, parameters: written, height, point, rotation, wiggle: _, ...options } = settings;
  const taken = VARIABLES.slice(0, 2).find((variable) => Object.hasOwn(written, variable));
  if (taken) {
    throw new InputError(
      ["parameters", taken],
      `${quote(taken)} is taken: u and v are the place on the surface.`,
    );
  }
  const scope = { variables: VARIABLES, parameters: FormulaSet.parameters(written) };
  const values = new Float64Array(VARIABLES.length);
  function compile(source: Written, path: Path): SurfaceFunction<number> {
    const run = compileFormula(String(source), scope, path);
    return (u, v, t) => {
      values[0] = u;
      values[1] = v;
      values[2] = t;
      return run(values);
    };
  }
  const axes = point?.map((source, axis) => compile(source, ["point", axis]));
  const functions = {
    height: height === undefined ? undefined : compile(height, ["height"]),
    point: axes && ((u: number, v: number, t: number) => axes.map((axis) => axis(u, v, t))),
  };
  const usesTime = [height ?? 0, ...(point ?? [])].some((source) =>
    [...namesIn(String(source))].includes("t"),
  );
  const speed = options.preset || usesTime ? options.speed : 0;
  return () =>
    new AnimatedSurface({
      ...options,
      ...functions,
      name,
      rate,
      speed,
      rotation: rotation?.quaternion,
    });
});
