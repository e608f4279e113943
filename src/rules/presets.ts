import type * as z from "zod/mini";
import { didYouMean } from "../schema/did-you-mean.ts";
import { field, Refusal } from "../schema/field.ts";
import type { Range } from "../schema/limits.ts";
import { isWithin } from "../schema/numbers.ts";
import { listChoices, mustBe, numberFault } from "../schema/wording.ts";

/** So that "Rubber ball", "rubber-ball" and "rubberBall" are one name. */
const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** A number in `range`, or the name of one of `presets`. */
export function numberOrPreset<Name extends string>(
  range: Range,
  presets: Readonly<Record<Name, number>>,
): z.ZodMiniType<number, number | Name> {
  const names = Object.keys(presets) as Name[];
  const forms: z.core.JSONSchema.BaseSchema[] = [
    { type: "number", minimum: range.min, maximum: range.max },
    { type: "string", enum: names },
  ];
  return field({ anyOf: forms }, (value) => {
    if (isWithin(value, range)) return value;
    if (typeof value === "number") return new Refusal(numberFault(value, range));
    const text = typeof value === "string" ? value : "";
    const name = names.find((name) => fold(name) === fold(text));
    if (name !== undefined) return presets[name];
    return new Refusal(mustBe(`a number, ${listChoices(names)}`, value) + didYouMean(text, names));
  });
}
