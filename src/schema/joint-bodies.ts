import type { BodyType } from "./body.ts";
import { InputError, quote, type Path } from "./input-error.ts";

/** Finds the bodies of the joint at `path`, and refuses a pair that no joint could move. */
export function checkJointBodies<Body extends { readonly type: BodyType }>(
  names: readonly [string, string],
  find: (name: string, path: Path) => Body,
  path: Path = [],
): [Body, Body] {
  const [first, second] = names.map((name, side) => find(name, [...path, "bodies", side]));
  if (first.type === "dynamic" || second.type === "dynamic") return [first, second];
  const reason = `${quote(names[0])} is ${first.type} and ${quote(names[1])} is ${second.type}. A joint needs a dynamic body.`;
  throw new InputError([...path, "bodies"], reason);
}
