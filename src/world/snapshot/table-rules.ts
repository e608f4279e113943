// Rules for plain data made of typed arrays whose lengths and indices must agree with each other.
import { InputError, type Path, type Range } from "../../schema/index.ts";
import { isWithin } from "../../schema/numbers.ts";
import { numberFault } from "../../schema/wording.ts";

/** How many there are of each thing. The first list that is about a thing settles it. */
export type Counts = Map<string, number>;

/** Throws an `InputError` unless the value is a `Value`. */
export type Rule<Value> = (value: unknown, counts: Counts, path: Path) => Value;

/** A rule for every key, so that none can be added to the type and be left unchecked. */
export type Table<Value> = { readonly [Key in keyof Required<Value>]: Rule<Value[Key]> };

type NumberList = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export const scalar =
  (range: Range): Rule<number> =>
  (value, _, path) => {
    if (isWithin(value, range)) return value;
    throw new InputError(path, numberFault(value, range));
  };

export const flag: Rule<boolean> = (value, _, path) => {
  if (typeof value === "boolean") return value;
  throw new InputError(path, "must be true or false.");
};

export const optional =
  <Value>(rule: Rule<Value>): Rule<Value | undefined> =>
  (value, counts, path) =>
    value === undefined ? undefined : rule(value, counts, path);

/** A list with `width` numbers for each of `things`. */
export const list =
  <List extends NumberList>(
    Type: new (length: number) => List,
    things: string,
    width: number,
    range: Range,
  ): Rule<List> =>
  (value, counts, path) => {
    if (!(value instanceof Type)) throw new InputError(path, `must be a ${Type.name}.`);
    if (!counts.has(things)) counts.set(things, Math.floor(value.length / width));
    if (value.length !== counts.get(things)! * width) {
      throw new InputError(path, `must have ${width} for each of the ${things}.`);
    }
    const bad = value.findIndex((item) => !isWithin(item, range));
    if (bad >= 0) throw new InputError([...path, bad], numberFault(value[bad], range));
    return value;
  };

export const floats = (things: string, width: number, range: Range): Rule<Float32Array> =>
  list(Float32Array, things, width, range);

/** `width` indices for each of `things`, into `targets`, which an earlier rule has counted. */
export const indices =
  (things: string, width: number, targets: string): Rule<Uint32Array> =>
  (value, counts, path) =>
    list(Uint32Array, things, width, { min: 0, max: counts.get(targets)! - 1 })(
      value,
      counts,
      path,
    );

/** An object, whose keys are checked in the table's order. */
export const group =
  <Value>(table: Table<Value>): Rule<Value> =>
  (value, counts, path) => {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) {
      throw new InputError(path, "must be an object.");
    }
    const stray = Object.keys(value).find((key) => !Object.hasOwn(table, key));
    if (stray !== undefined) throw new InputError([...path, stray], "is not known.");
    for (const [key, rule] of Object.entries<Rule<unknown>>(table)) {
      rule((value as Record<string, unknown>)[key], counts, [...path, key]);
    }
    return value as Value;
  };

/** A rule, and then a condition that ties its parts together. */
export const provided =
  <Value>(
    rule: Rule<Value>,
    holds: (value: Value, counts: Counts) => boolean,
    reason: string,
  ): Rule<Value> =>
  (stored, counts, path) => {
    const value = rule(stored, counts, path);
    if (holds(value, counts)) return value;
    throw new InputError(path, reason);
  };
