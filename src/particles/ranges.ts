import type * as z from "zod/mini";
import { MAX_LIFE_KEYS } from "../effects/generated/layout.ts";
import type { ReadonlyVec3 } from "../math/index.ts";
import { field, Refusal } from "../schema/field.ts";
import { annotations } from "../schema/help.ts";
import { fraction, InputError, parse, type Numbers } from "../schema/index.ts";
import { isList } from "../schema/numbers.ts";
import { mustBe } from "../schema/wording.ts";

/** Each particle takes a value between the two. */
export type Between<Value = number> = readonly [low: Value, high: Value];

/** Values at shares of a life, in order, with straight lines between. */
export type Curve<Value = number> = readonly (readonly [share: number, value: Value])[];

type Item<Value, Input> = z.ZodMiniType<Value, Input>;
type JsonSchema = z.core.JSONSchema.BaseSchema;

function listOf(items: JsonSchema, minItems: number, maxItems: number): JsonSchema {
  return { type: "array", items, minItems, maxItems };
}

/** A field whose reader calls `parse` on its parts. */
function composite<Input, Output>(
  forms: JsonSchema[],
  read: (value: unknown) => Output,
): Item<Output, Input> {
  return field({ anyOf: forms }, (value) => {
    try {
      return read(value);
    } catch (error) {
      if (error instanceof InputError) return new Refusal(error.reason, error.path);
      throw error;
    }
  });
}

function readPair<Value>(item: z.ZodMiniType<Value>, pair: ArrayLike<unknown>): Between<Value> {
  if (pair.length !== 2) throw new InputError([], mustBe("one value, or [low, high]", pair));
  return [parse(item, pair[0], [0]), parse(item, pair[1], [1])];
}

/** One number, or `[low, high]`. */
export function between<Input>(item: Item<number, Input>): Item<Between, Input | ArrayLike<Input>> {
  const one = annotations.get(item)!;
  return composite([one, listOf(one, 2, 2)], (value) => {
    if (!isList(value)) return [parse(item, value), parse(item, value)];
    const [low, high] = readPair(item, value);
    if (low <= high) return [low, high];
    throw new InputError([], `a range is [low, high], so write [${value[1]}, ${value[0]}].`);
  });
}

/** One vector, or two opposite corners of a box. */
export function betweenVectors(
  item: Item<ReadonlyVec3, Numbers>,
): Item<Between<ReadonlyVec3>, Numbers | readonly Numbers[]> {
  const one = annotations.get(item)!;
  return composite([one, listOf(one, 2, 2)], (value) =>
    isList(value) && isList(value[0])
      ? readPair(item, value)
      : [parse(item, value), parse(item, value)],
  );
}

/** One value, evenly spaced values, or `[share, value]` pairs. */
export function curve<Value, Input>(
  item: Item<Value, Input>,
): Item<Curve<Value>, Input | readonly (Input | readonly (Input | number)[])[]> {
  const one = annotations.get(item)!;
  const key = listOf({ anyOf: [annotations.get(fraction)!, one] }, 2, 2);
  return composite([one, listOf({ anyOf: [one, key] }, 1, MAX_LIFE_KEYS)], (value) => {
    if (!isList(value)) return [[0, parse(item, value)]];
    const { length } = value;
    if (length < 1 || length > MAX_LIFE_KEYS) {
      throw new InputError([], `must have from 1 to ${MAX_LIFE_KEYS} entries, not ${length}.`);
    }
    if (!isList(value[0])) {
      return Array.from(value, (each, i) => [i / Math.max(length - 1, 1), parse(item, each, [i])]);
    }
    let last = -1;
    return Array.from(value, (pair, i) => {
      if (!isList(pair) || pair.length !== 2) {
        throw new InputError([i], mustBe("[share, value], as the first entry is", pair));
      }
      const share = parse(fraction, pair[0], [i, 0]);
      if (share <= last) throw new InputError([i, 0], `must be more than the ${last} before it.`);
      last = share;
      return [share, parse(item, pair[1], [i, 1])];
    });
  });
}
