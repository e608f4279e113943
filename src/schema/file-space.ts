import * as z from "zod/mini";
import { field, Refusal } from "./field.ts";
import { optional } from "./help.ts";
import { isWithin } from "./numbers.ts";
import { mustBe } from "./wording.ts";

/** In metres. */
export const UNITS = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048, cmu: 0.056444 };

/** Of any unit, in metres. */
export const UNIT_RANGE = { min: 1e-9, max: 1e6 };

type UnitName = keyof typeof UNITS;

/** A file's unit of length, by name or in metres. */
export type Unit = UnitName | number;

const UNIT_NAMES = Object.keys(UNITS);

const unit = field<Unit, number>({ type: ["string", "number"] }, (value) => {
  const name = String(value).toLowerCase();
  if (UNIT_NAMES.includes(name)) return UNITS[name as UnitName];
  const meters = typeof value === "string" ? Number(value) : value;
  if (isWithin(meters, UNIT_RANGE)) return meters;
  return new Refusal(mustBe(`${UNIT_NAMES.join(", ")} or a positive number of metres`, value));
});

/** The unit and the up axis of a character's file. */
export const fileSpaceKeys = {
  unit: optional(unit, "The file's unit: m, cm, mm, in, ft, cmu, or a number of metres."),
  up: optional(z.enum(["x", "y", "z", "-x", "-y", "-z"]), "The file's up axis."),
};
