import * as z from "zod/mini";
import { convert, field, Refusal } from "../../schema/field.ts";
import { annotate, optional } from "../../schema/help.ts";
import { numberIn } from "../../schema/numbers.ts";
import { mustBe } from "../../schema/wording.ts";
import { SCENE_LIMITS } from "../limits.ts";
import { type Angle, degreesOf } from "./angles.ts";

/** One end of a range: a number, an angle in degrees, or a vector of those. */
export type Bound = Angle | readonly Angle[];

const isAmount = (value: unknown): boolean => Number.isFinite(degreesOf(value) ?? value);

const AMOUNT: z.core.JSONSchema.BaseSchema = { anyOf: [{ type: "number" }, { type: "string" }] };
const AN_AMOUNT = 'a number, or degrees such as "30deg"';

const amount = field<Angle, Angle>(AMOUNT, (value) =>
  isAmount(value) ? (value as Angle) : new Refusal(mustBe(AN_AMOUNT, value)),
);

const bound = field<Bound, Bound>({ anyOf: [AMOUNT, { type: "array", items: AMOUNT }] }, (value) =>
  (Array.isArray(value) && value.length > 0 ? value : [value]).every(isAmount)
    ? (value as Bound)
    : new Refusal(mustBe(`${AN_AMOUNT}, or a list of those`, value)),
);

export const runCount = numberIn({ min: 1, max: SCENE_LIMITS.runs, whole: true });

const list = z.array(z.unknown()).check(z.minLength(1), z.maxLength(SCENE_LIMITS.runs));

const range = z.strictObject({
  from: optional(bound, "The first of evenly spaced values."),
  to: optional(bound, "The last of them."),
  count: optional(runCount, 'How many values there are from "from" to "to".'),
  step: optional(amount, "The distance between values."),
  min: optional(bound, "The least of random values."),
  max: optional(bound, "The greatest of them."),
  oneOf: optional(list, "Values to choose from at random."),
});

export type Range = z.output<typeof range>;

const FORMS = ["from to count", "from to step", "min max", "step min max", "oneOf"];
const HOW_TO_VARY =
  'a list of values, { "from", "to", "count" }, { "from", "to", "step" }, { "min", "max" } or { "oneOf" }';

function checkRange(given: Range): Range | Refusal {
  const keys = (Object.keys(range.shape) as (keyof Range)[]).filter(
    (key) => given[key] !== undefined,
  );
  return FORMS.includes(keys.join(" ")) ? given : new Refusal(`must be ${HOW_TO_VARY}.`);
}

const variation = annotate(
  z.union([list, convert(range, checkRange)], { error: ({ input }) => mustBe(HOW_TO_VARY, input) }),
  { id: "variation" },
);

export type Variation = z.output<typeof variation>;

/** The values of a scene to vary, by their addresses. */
export const variations = z.record(z.string(), variation);

export const randomSeed = numberIn({ min: 0, max: 0xffff_ffff, whole: true });
