import * as z from "zod/mini";
import { boneMap, boneName } from "../../anatomy/mapping/bone-map.ts";
import { field, Refusal } from "../../schema/field.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { isWithin, numberIn, vectorIn } from "../../schema/numbers.ts";
import { mustBe } from "../../schema/wording.ts";

/** In metres. */
export const UNITS = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048, cmu: 0.056444 };

type UnitName = keyof typeof UNITS;

const UNIT_NAMES = Object.keys(UNITS);

const unit = field<UnitName | number, number>({ type: ["string", "number"] }, (value) => {
  const name = String(value).toLowerCase();
  if (UNIT_NAMES.includes(name)) return UNITS[name as UnitName];
  const meters = typeof value === "string" ? Number(value) : value;
  if (isWithin(meters, { min: 1e-9, max: 1e6 })) return meters;
  return new Refusal(mustBe(`${UNIT_NAMES.join(", ")} or a positive number of metres`, value));
});

const prop = z.strictObject({
  bone: required(boneName, "The bone that carries it, by name, number or role."),
  mass: required(numberIn({ min: 0, max: 1e6, unit: "kg" }), "In kilograms."),
  offset: optional(
    vectorIn({ min: -100, max: 100, unit: "m" }),
    "From the bone's joint to the prop's centre, in metres along the bone's own axes.",
  ),
});

export const bodyOptionKeys = {
  unit: optional(unit, "The file's unit: m, cm, mm, in, ft, cmu, or a number of metres."),
  height: optional(
    numberIn({ min: 0.001, max: 1000, unit: "m" }),
    "The character's height in metres, which sets the unit.",
  ),
  up: optional(z.enum(["x", "y", "z", "-x", "-y", "-z"]), "The file's up axis."),
  fps: optional(numberIn({ min: 1, max: 10_000 }), "Frames per second, if the file's is wrong."),
  sex: defaulted(z.enum(["male", "female"]), "male", "Whose distribution of mass a humanoid has."),
  mass: optional(
    numberIn({ min: 1e-3, max: 1e6, unit: "kg" }),
    "The body's mass in kilograms, against which props and blows weigh. Default: from its size.",
  ),
  props: optional(z.array(prop), "Masses that bones carry."),
  boneMap: optional(boneMap, "Which bone is which."),
};

/** Not strict, as it is given the options of a whole check. */
export const bodyOptions = z.object(bodyOptionKeys);

export type BodyOptions = z.input<typeof bodyOptions>;
export type BodySettings = z.output<typeof bodyOptions>;
