import { childrenOf, type FbxRecord, group, integer, record, textAt } from "../records/record.ts";

/** `Definitions` with the right count of each type of object, and with the templates of `old`. */
export function definitionsOf(objects: readonly FbxRecord[], old?: FbxRecord): FbxRecord {
  const oldTypes = new Map(childrenOf(old, "ObjectType").map((type) => [textAt(type), type]));
  const counts = new Map([["GlobalSettings", 1]]);
  for (const { name } of objects) counts.set(name, (counts.get(name) ?? 0) + 1);
  return group("Definitions", [
    integer("Version", 100),
    integer("Count", objects.length + 1),
    ...[...counts].map(([name, count]) => {
      const templates = childrenOf(oldTypes.get(name), "PropertyTemplate");
      return record("ObjectType", "S", [name], [integer("Count", count), ...templates]);
    }),
  ]);
}
