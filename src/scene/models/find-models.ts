import type { Path } from "../../schema/index.ts";

type Entry = Record<string, unknown>;

/** A place where a scene has a model. */
export interface ModelUse {
  /** The body, event or compound's child whose `shape` it is. */
  readonly holder: Entry;
  readonly path: Path;
  readonly isDynamic: boolean;
}

const isEntry = (value: unknown): value is Entry => typeof value === "object" && value !== null;
/** An emitter of the type "shape" uses only the triangles. */
const isStill = ({ type }: Entry): boolean =>
  type === "static" || type === "kinematic" || type === "shape";

/** Every model in a scene that has not been checked yet. */
export function findModels(scene: unknown): ModelUse[] {
  const found: { holder: Entry; path: Path; owner: Entry }[] = [];
  const stillNames = new Set<unknown>();
  const visited = new Set<Entry>();

  /** The owner is the outermost entry with a shape: those inside it are a compound's children. */
  function visit(entry: Entry, path: Path, outer?: Entry): void {
    // A module's scene may share its objects, or hold a rule's state, which is not the scene's.
    if (visited.has(entry) || ArrayBuffer.isView(entry) || path.at(-1) === "state") return;
    visited.add(entry);
    const owner = outer ?? ("shape" in entry ? entry : undefined);
    if (isStill(entry)) stillNames.add(entry.name);
    if (owner && isEntry(entry.shape) && entry.shape.type === "model") {
      found.push({ holder: entry, path: [...path, "shape"], owner });
    }
    for (const key of Array.isArray(entry) ? entry.keys() : Object.keys(entry)) {
      const inner = entry[key];
      if (isEntry(inner)) visit(inner, [...path, key], owner);
    }
  }
  if (isEntry(scene)) visit(scene, []);

  // An event names its body, which may be one copy of a repeat.
  const namesStill = ({ body }: Entry): boolean =>
    typeof body === "string" && (stillNames.has(body) || stillNames.has(body.replace(/_\d+$/, "")));
  return found.map(({ owner, ...use }) => ({
    ...use,
    isDynamic: !isStill(owner) && !namesStill(owner),
  }));
}
