import * as z from "zod/mini";
import { isName, MAX_FORMULA_LENGTH } from "../../expression/index.ts";
import { convert, field, Refusal } from "../../schema/field.ts";
import { annotate, defaulted, optional } from "../../schema/help.ts";
import { axis, quote } from "../../schema/index.ts";
import { isList } from "../../schema/numbers.ts";
import { mustBe } from "../../schema/wording.ts";

/** A formula's text, or a plain number. */
export type Written = string | number;

export type WrittenVector = readonly [x: Written, y: Written, z: Written];

const FORMULA: z.core.JSONSchema.BaseSchema = {
  anyOf: [{ type: "number" }, { type: "string", maxLength: MAX_FORMULA_LENGTH }],
};

const VECTOR: z.core.JSONSchema.BaseSchema = {
  type: "array",
  items: FORMULA,
  minItems: 3,
  maxItems: 3,
};

function readFormula(value: unknown): Written | Refusal {
  if (typeof value === "string" || Number.isFinite(value)) return value as Written;
  return new Refusal(mustBe('a number, or a formula such as "2 * sin(t)"', value));
}

function readVector(value: unknown): WrittenVector | Refusal {
  if (!isList(value) || value.length !== 3) {
    return new Refusal(mustBe("3 numbers or formulas, [x, y, z]", value));
  }
  const parts = Array.from(value, readFormula);
  const axis = parts.findIndex((part) => part instanceof Refusal);
  if (axis >= 0) return new Refusal((parts[axis] as Refusal).reason, [axis]);
  return parts as [Written, Written, Written];
}

export const formula = annotate(field<Written, Written>(FORMULA, readFormula), { id: "formula" });

export const formulaVector = field<ArrayLike<Written>, WrittenVector>(VECTOR, readVector);

/** One formula for all three axes, or one for each. */
export const formulaScale = field<Written | ArrayLike<Written>, Written | WrittenVector>(
  { anyOf: [FORMULA, VECTOR] },
  (value) => (isList(value) ? readVector(value) : readFormula(value)),
);

export const formulaRotation = convert(
  z.strictObject({
    x: optional(formula, "About X, first, in radians."),
    y: optional(formula, "About the turned Y, second."),
    z: optional(formula, "About the twice-turned Z, last."),
    axis: optional(axis, 'With "angle", in place of x, y and z.'),
    angle: optional(formula, 'About "axis", by the right-hand rule.'),
  }),
  (rotation) => {
    const { x, y, z, axis, angle } = rotation;
    const isByAxis = axis !== undefined && angle !== undefined && (x ?? y ?? z) === undefined;
    if (isByAxis || (axis ?? angle) === undefined) return rotation;
    return new Refusal('give both "axis" and "angle", or else any of "x", "y" and "z".');
  },
);

export type WrittenRotation = z.output<typeof formulaRotation>;

/** Why a formula could not use `name` for a value of the scene's, if there is a reason. */
export function nameFault(name: string): string | undefined {
  if (name === "t" || name === "dt")
    return `${quote(name)} is taken: t is the time, and dt the step.`;
  if (isName(name)) return undefined;
  return `a formula cannot use ${quote(name)} as a name. Use letters, digits and "_", with no digit first.`;
}

export const parameters = defaulted(
  z.record(z.string(), formula),
  {},
  "Named numbers for its formulas. Each may be a formula of the others.",
);
