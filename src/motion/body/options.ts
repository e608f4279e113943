import * as z from "zod/mini";
import { boneMap, boneName } from "../../anatomy/mapping/bone-map.ts";
import { fileSpaceKeys } from "../../schema/file-space.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { numberIn, vectorIn } from "../../schema/numbers.ts";

const prop = z.strictObject({
  bone: required(boneName, "The bone that carries it, by name, number or role."),
  mass: required(numberIn({ min: 0, max: 1e6, unit: "kg" }), "In kilograms."),
  offset: optional(
    vectorIn({ min: -100, max: 100, unit: "m" }),
    "From the bone's joint to the prop's centre, in metres along the bone's own axes.",
  ),
});

export const bodyOptionKeys = {
  ...fileSpaceKeys,
  height: optional(
    numberIn({ min: 0.001, max: 1000, unit: "m" }),
    "The character's height in metres, which sets the unit.",
  ),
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
