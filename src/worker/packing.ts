// A message keeps no private fields, so a model's `Drawing` travels as its contents.
import { Drawing } from "../schema/shape-drawing.ts";

type Members = Record<string, unknown>;
type Contents = ConstructorParameters<typeof Drawing>;

/** Copies only what leads to a replacement. What was shared stays shared. */
function replace(root: unknown, swap: (value: Members) => object | undefined): unknown {
  const seen = new Map<object, unknown>();
  const visit = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
    if (Array.isArray(value) && value.every((each) => typeof each === "number")) return value;
    if (seen.has(value)) return seen.get(value);
    seen.set(value, value);
    let result = swap(value as Members);
    for (const [key, member] of result ? [] : Object.entries(value)) {
      const visited = visit(member);
      if (Object.is(visited, member)) continue;
      result ??= Array.isArray(value) ? [...value] : { ...value };
      (result as Members)[key] = visited;
    }
    seen.set(value, result ?? value);
    return result ?? value;
  };
  return visit(root);
}

/** No scene text can hold a `Map`, so none is mistaken for a drawing. */
export function pack<Value>(value: Value): Value {
  const swap = (each: object): object | undefined =>
    each instanceof Drawing ? new Map([["drawing", [each.surfaces(), each.mass]]]) : undefined;
  return replace(value, swap) as Value;
}

export function unpack<Value>(value: Value): Value {
  const swap = (each: object): object | undefined => {
    const contents: Contents | undefined = each instanceof Map ? each.get("drawing") : undefined;
    return contents && new Drawing(...contents);
  };
  return replace(value, swap) as Value;
}
