import type { Path } from "../../schema/input-error.ts";

/** One value of a scene, and what takes its place. */
export interface Change {
  readonly path: Path;
  readonly value: unknown;
}

export type Members = Record<string | number, unknown>;

export const isObject = (value: unknown): value is Members =>
  typeof value === "object" && value !== null;

export const memberOf = (holder: unknown, key: string | number): unknown =>
  isObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;

export const valueAt = (root: unknown, path: Path): unknown => path.reduce(memberOf, root);

export const startsWith = (path: Path, start: Path): boolean =>
  start.every((key, depth) => key === path[depth]);

/** A list or an object that JSON could hold, and no instance of a class. */
export function isPlain(value: unknown): value is Members {
  if (!isObject(value)) return false;
  return [Array.prototype, Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** With no prototype, "__proto__" is a key like any other. */
function shallowCopy(holder: unknown): Members {
  const isList = Array.isArray(holder) || ArrayBuffer.isView(holder);
  if (isList) return Array.from(holder as unknown[]) as unknown as Members;
  return Object.assign(Object.create(null), isObject(holder) ? holder : {});
}

function withChange(holder: unknown, { path, value }: Change, depth: number): unknown {
  if (depth === path.length) return value;
  const [copy, key] = [shallowCopy(holder), path[depth]];
  if (Array.isArray(copy) && !(typeof key === "number" && key < copy.length)) return copy;
  copy[key] = withChange(memberOf(holder, key), { path, value }, depth + 1);
  return copy;
}

/** A definition with the changes made. It shares all else with the one given, which stays as it is. */
export function withChanges(definition: unknown, changes: readonly Change[]): unknown {
  return changes.reduce((changed, change) => withChange(changed, change, 0), definition);
}

/** A copy that loading may put models in. A rule's state, which may hold anything, is shared. */
export function deepCopy(value: unknown, copies = new Map<unknown, Members>()): unknown {
  if (!isPlain(value)) return value;
  if (copies.has(value)) return copies.get(value);
  const copy = shallowCopy(value);
  copies.set(value, copy);
  for (const key of Array.isArray(copy) ? copy.keys() : Object.keys(copy)) {
    if (key !== "state") copy[key] = deepCopy(copy[key], copies);
  }
  return copy;
}
