import * as z from "zod/mini";
import type { Vec3 } from "../math/index.ts";
import { field, Refusal } from "./field.ts";
import { annotate, optional, required } from "./help.ts";
import { InputError } from "./input-error.ts";
import { LIMITS } from "./limits.ts";
import { name } from "./name.ts";
import { isList, isWithin, numberIn, type Numbers, position } from "./numbers.ts";
import { parse } from "./parse.ts";
import { mustBe, mustBeOneOf, numberFault } from "./wording.ts";

// prettier-ignore
const PLACES = [
  "top", "bottom", "left", "right", "front", "back",
  "topLeft", "topRight", "bottomLeft", "bottomRight", "corners",
  "border", "all", "start", "end", "roots",
] as const;

export type Place = (typeof PLACES)[number];

type PartOf<Point> =
  | Place
  | number
  | { particle: number }
  | { point: Point; radius?: number | undefined }
  | { min: Point; max: Point };

export type SelectorPart = PartOf<Vec3>;

/**
 * Some of a soft body: a side or a corner by name, a vertex, a particle, what is nearest to a point
 * or inside a box, or a list of these. Places are in the body's own axes, as it is at rest.
 */
export type Selector = PartOf<Numbers> | ArrayLike<PartOf<Numbers>>;
export type SelectorSettings = SelectorPart | SelectorPart[];

const INDEX = { min: 0, max: 2 ** 32 - 1, whole: true };

// Made on first use, which keeps them out of the time that an import takes.
const particle = z.lazy(() => z.strictObject({ particle: numberIn(INDEX) }));
const box = z.lazy(() => z.strictObject({ min: position, max: position }));
const ball = z.lazy(() =>
  z.strictObject({ point: position, radius: z.optional(numberIn(LIMITS.length)) }),
);

function readPart(value: unknown): SelectorPart | Refusal {
  if (typeof value === "number") {
    return isWithin(value, INDEX) ? value : new Refusal(numberFault(value, INDEX));
  }
  if (typeof value === "string") {
    return PLACES.find((place) => place === value) ?? new Refusal(mustBeOneOf(PLACES, value));
  }
  if (typeof value !== "object" || value === null || isList(value)) {
    const forms = 'a side such as "top", a vertex index, { "point" } or { "min", "max" }';
    return new Refusal(mustBe(forms, value));
  }
  try {
    const isBox = "min" in value || "max" in value;
    return parse(isBox ? box : "particle" in value ? particle : ball, value);
  } catch (error) {
    if (error instanceof InputError) return new Refusal(error.reason, error.path);
    throw error;
  }
}

function readSelector(value: unknown): SelectorSettings | Refusal {
  if (!isList(value)) return readPart(value);
  const parts = Array.from(value, readPart);
  if (parts.length === 0) return new Refusal("is empty, so it selects nothing.");
  const index = parts.findIndex((part) => part instanceof Refusal);
  if (index < 0) return parts as SelectorPart[];
  const { reason, path } = parts[index] as Refusal;
  return new Refusal(reason, [index, ...path]);
}

type JsonSchema = z.core.JSONSchema.BaseSchema;

function selectorSchema(): JsonSchema {
  const index = { type: "integer", minimum: 0 } as const;
  const point = { type: "array", items: { type: "number" }, minItems: 3, maxItems: 3 } as const;
  const object = (properties: Record<string, JsonSchema>, ...required: string[]): JsonSchema => ({
    type: "object",
    properties,
    required,
    additionalProperties: false,
  });
  const parts: JsonSchema[] = [
    { type: "string", enum: [...PLACES] },
    index,
    object(
      { particle: { ...index, description: "The number of a particle, from 0." } },
      "particle",
    ),
    object(
      {
        point: { ...point, description: "In the body's own axes, at rest." },
        radius: {
          type: "number",
          minimum: 0,
          description: "In metres. Default: only the nearest vertex.",
        },
      },
      "point",
    ),
    object(
      {
        min: { ...point, description: "The low corner of a box." },
        max: { ...point, description: "Its high corner." },
      },
      "min",
      "max",
    ),
  ];
  return { anyOf: [...parts, { type: "array", items: { anyOf: parts }, minItems: 1 }] };
}

export const selector = field<Selector, SelectorSettings>(selectorSchema(), readSelector);

export const pinKeys = () => ({
  select: required(
    selector,
    'What is held: a side or a corner such as "top", a vertex index, { "point", "radius" }, { "min", "max" }, or a list of these. In its own axes, at rest.',
  ),
  body: optional(name, "The body that holds it. Default: it is fixed in space."),
});

export const softPin = z.lazy(() => annotate(z.strictObject(pinKeys()), { id: "pin" }));

export type PinDefinition = z.input<typeof softPin>;
export type PinSettings = z.output<typeof softPin>;
