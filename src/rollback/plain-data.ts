import { InputError, type Path } from "../schema/index.ts";

const MAX_DEPTH = 32;

/** An input as JSON would deliver it, so that its sender applies the same as those who receive it. */
export interface Plain<Value> {
  /** A frozen copy, with its keys in order. */
  readonly value: Value;
  /** Equal for equal values. */
  readonly text: string;
}

function copy(value: unknown, path: Path): unknown {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  // JSON has no negative zero.
  if (Number.isFinite(value)) return (value as number) + 0;
  if (path.length > MAX_DEPTH)
    throw new InputError(path.slice(0, 3), `is nested more than ${MAX_DEPTH} deep.`);
  if (Array.isArray(value))
    return Object.freeze(Array.from(value, (item, i) => copy(item, [...path, i])));
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw new InputError(
      path,
      "must be plain data: finite numbers, text, true, false, null, and lists and objects of those.",
    );
  }
  const entries = Object.entries(value as object)
    .filter(([, item]) => item !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.freeze(
    Object.fromEntries(entries.map(([key, item]) => [key, copy(item, [...path, key])])),
  );
}

export function plain<Value>(input: Value, path: Path): Plain<Value> {
  const value = copy(input, path) as Value;
  return { value, text: JSON.stringify(value) };
}
