import { sceneFormat } from "../format/scene.ts";
import { isOwnRule } from "../rules/own-rule.ts";
import type { Path } from "../../schema/index.ts";

type Members = Record<string, unknown>;

export interface Gathered {
  readonly definition: Members;
  /** Turns a path in the scene into one that starts with the name of an export. */
  originOf(path: Path): Path;
}

export const NO_SCENE =
  "it exports no scene and no rule. Write export default { state, step } for one rule, " +
  "or export default { bodies, rules } for a scene.";

const isObject = (value: unknown): value is Members => typeof value === "object" && value !== null;

/** One with a misspelt key counts, so that it is refused and not passed over. */
function isRule(value: unknown): value is Members {
  if (!isOwnRule(value)) return false;
  return Object.values(value).some((member) => typeof member === "function");
}

/**
 * The scene that a module's exports make, if they make one. The default export is a scene, a rule
 * or a list of rules. Named exports add rules and, if the default is no scene, give its keys.
 */
export function gatherScene({ default: main, ...named }: Members): Gathered | undefined {
  const isLoneRule = isOwnRule(main) || (isObject(main) && "type" in main);
  const isScene = isObject(main) && !isLoneRule && !Array.isArray(main);
  const keys = Object.entries(named).filter(([key]) => Object.hasOwn(sceneFormat.shape, key));
  const definition = isScene ? { ...(main as Members) } : Object.fromEntries(keys);
  const root = isScene ? ["default"] : [];
  const origins: Path[] = [];
  const originOf = (path: Path): Path => {
    const origin = path[0] === "rules" && origins[path[1] as number];
    return origin ? [...origin, ...path.slice(2)] : [...root, ...path];
  };

  const listed = definition.rules ?? [];
  if (!Array.isArray(listed)) return { definition, originOf };
  const rules: unknown[] = [];
  const add = (rule: unknown, ...origin: Path): void => {
    rules.push(rule);
    origins.push(origin);
  };
  const names = new Map(Object.entries(named).map(([name, value]) => [value, name]));
  const withName = (rule: unknown): unknown =>
    isRule(rule) && names.has(rule) ? { name: names.get(rule), ...rule } : rule;

  const defaults = isLoneRule ? [main] : Array.isArray(main) ? main : [];
  listed.forEach((rule, i) => add(withName(rule), ...root, "rules", i));
  defaults.forEach((rule, i) => add(withName(rule), "default", ...(isLoneRule ? [] : [i])));
  const used = [...listed, ...defaults].filter(isRule);
  for (const [name, value] of Object.entries(named)) {
    if (!isRule(value)) continue;
    // A copy such as { ...rule, name } stands for the rule.
    const isUsed = used.some(({ state, step }) => state === value.state && step === value.step);
    if (!isUsed) add({ name, ...value }, name);
  }
  const hasContents =
    rules.length > 0 || definition.bodies || definition.rigs || definition.softBodies;
  if (!isScene && !hasContents) return undefined;
  return { definition: { ...definition, rules }, originOf };
}
