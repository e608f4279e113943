import { InputError, type Path } from "../../schema/index.ts";

type Members = Record<string | number, unknown>;

/** An object that has been met, and the way to it. */
interface Visit {
  readonly source: object;
  readonly copy: object;
  readonly parent: Visit | undefined;
  readonly key: string | number;
}

/**
 * A deep copy that keeps classes and links, so that a `Random` goes on from where it was. What a
 * rewind could not put back, and NaN, are refused under the path `state`.
 */
export function copyState<State>(state: State): State {
  const visits = new Map<object, Visit>();

  function copyOf(value: unknown, parent: Visit | undefined, key: string | number): unknown {
    if (Number.isNaN(value)) throw new InputError(pathTo(parent, key), "is NaN.");
    if (typeof value === "function") throw uncopyable("function", pathTo(parent, key));
    if (typeof value !== "object" || value === null) return value;
    const known = visits.get(value);
    if (known) return known.copy;
    const copy = shellOf(value);
    if (!copy) throw uncopyable(tagOf(value), pathTo(parent, key));
    visits.set(value, { source: value, copy, parent, key });
    return copy;
  }

  function fill(visit: Visit): void {
    const { source, copy } = visit;
    if (Array.isArray(source)) {
      for (let i = 0; i < source.length; i++) (copy as unknown[])[i] = copyOf(source[i], visit, i);
    } else if (isTypedArray(source)) {
      if (source.includes(NaN)) copyOf(NaN, visit, source.findIndex(Number.isNaN));
    } else if (source instanceof Map) {
      for (const [key, value] of source) {
        const label = typeof key === "string" ? key : (copy as typeof source).size;
        (copy as typeof source).set(copyOf(key, visit, label), copyOf(value, visit, label));
      }
    } else if (source instanceof Set) {
      const set = copy as typeof source;
      for (const value of source) set.add(copyOf(value, visit, set.size));
    } else if (!clonesItself(source)) {
      for (const key of Object.keys(source)) {
        (copy as Members)[key] = copyOf((source as Members)[key], visit, key);
      }
    }
  }

  const copy = copyOf(state, undefined, "state");
  // A map's loop also reaches what is added during it, so depth needs no stack.
  for (const visit of visits.values()) fill(visit);
  return copy as State;
}

/** An object of the same kind, still without the members that need copies of their own. */
function shellOf(value: object): object | undefined {
  if (Array.isArray(value)) return [];
  if (isTypedArray(value)) return value.slice();
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (clonesItself(value)) return value.clone();
  return tagOf(value) === "Object" ? Object.create(Object.getPrototypeOf(value)) : undefined;
}

function isTypedArray(value: object): value is Float64Array {
  return ArrayBuffer.isView(value) && !(value instanceof DataView);
}

/** As three.js's vectors do, and as a class with private fields must. */
function clonesItself(value: object): value is { clone(): object } {
  return typeof (value as Members).clone === "function";
}

function tagOf(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function pathTo(parent: Visit | undefined, key: string | number): Path {
  const path = [key];
  for (let visit = parent; visit; visit = visit.parent) path.push(visit.key);
  return path.reverse();
}

function uncopyable(kind: string, path: Path): InputError {
  const advice = 'Keep it outside the state; for random numbers, keep a Random from "aplomb/math".';
  return new InputError(path, `is a ${kind}, which a rewind cannot put back. ${advice}`);
}
