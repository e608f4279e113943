import * as z from "zod/mini";
import type { Vec3 } from "../../math/index.ts";
import { field, Refusal } from "../../schema/field.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { isList, isWithin, numberIn, type Numbers } from "../../schema/numbers.ts";
import { mustBe, numberFault } from "../../schema/wording.ts";

const FACTOR = { min: 1e-9, max: 1e9 };
const FACTOR_SCHEMA = { type: "number", minimum: FACTOR.min, maximum: FACTOR.max } as const;

const scale = field<number | Numbers, Vec3>(
  { anyOf: [FACTOR_SCHEMA, { type: "array", items: FACTOR_SCHEMA, minItems: 3, maxItems: 3 }] },
  (value) => {
    if (!isList(value))
      return isWithin(value, FACTOR)
        ? [value, value, value]
        : new Refusal(numberFault(value, FACTOR));
    if (value.length !== 3) return new Refusal(mustBe("a number, or [x, y, z]", value));
    const factors = Array.from(value);
    const wrong = factors.findIndex((factor) => !isWithin(factor, FACTOR));
    return wrong < 0
      ? (factors as Vec3)
      : new Refusal(numberFault(factors[wrong], FACTOR), [wrong]);
  },
);

export const modelFile = field<string, string>({ type: "string" }, (value) =>
  typeof value === "string" && /\.(obj|gltf|glb)(\?|$)/i.test(value)
    ? value
    : new Refusal(mustBe("the path of an .obj, .gltf or .glb file", value)),
);

export const modelKeys = {
  scale: optional(scale, "Metres for each unit of the file: a number, or [x, y, z]. Default: 1."),
  as: optional(
    z.enum(["mesh", "hull", "decomposition"]),
    'What it collides as. Default: "hull" on a dynamic body, "mesh" on any other.',
  ),
  hulls: optional(
    numberIn({ min: 1, max: 256, whole: true }),
    "The most hulls that a decomposition may have. Default: 16.",
  ),
  materials: defaulted(
    z.boolean(),
    true,
    "Whether it keeps its own colours, or takes the body's look.",
  ),
};

export const modelShape = z.strictObject({
  type: required(z.literal("model"), "A shape from a model file, which is also how it is drawn."),
  file: required(modelFile, "An .obj, .gltf or .glb file, relative to the scene."),
  ...modelKeys,
});

export type ModelSettings = z.output<z.ZodMiniObject<typeof modelKeys>>;
