import { childOf, type FbxRecord, group, record, textAt, type Value } from "../records/record.ts";

/** For each kind of property: the two names of its type, its flags, and its values' types. */
const KINDS = {
  integer: ["int", "Integer", "", "I"],
  choice: ["enum", "", "", "I"],
  flag: ["bool", "", "", "I"],
  double: ["double", "Number", "", "D"],
  number: ["Number", "", "A", "D"],
  color: ["Color", "", "A", "DDD"],
  time: ["KTime", "Time", "", "L"],
  text: ["KString", "", "", "S"],
  path: ["KString", "XRefUrl", "", "S"],
  object: ["object", "", "", ""],
};

export function property(name: string, kind: keyof typeof KINDS, ...values: Value[]): FbxRecord {
  const [type, label, flags, types] = KINDS[kind];
  return record("P", `SSSS${types}`, [name, type, label, flags, ...values]);
}

/** One whose type has its own name, as those of a node's pose and its visibility do. */
export function nodeProperty(
  name: string,
  values: readonly number[],
  isAnimated: boolean,
): FbxRecord {
  const head = [name, name, "", isAnimated ? "A+" : "A"];
  return record("P", `SSSS${"D".repeat(values.length)}`, [...head, ...values]);
}

/** When a stack starts and stops, in ticks. */
export function spanProperties(start: number, stop: number): FbxRecord[] {
  return ["Local", "Reference"].flatMap((which) => [
    property(`${which}Start`, "time", start),
    property(`${which}Stop`, "time", stop),
  ]);
}

export const properties = (list: readonly FbxRecord[]): FbxRecord => group("Properties70", list);

/** A copy of a record in which these properties take the place of any with their names. */
export function withProperties(owner: FbxRecord, changed: readonly FbxRecord[]): FbxRecord {
  const old = childOf(owner, "Properties70");
  const names = new Set(changed.map((each) => textAt(each)));
  const kept = old?.children?.filter((each) => !names.has(textAt(each))) ?? [];
  const list = properties([...kept, ...changed]);
  const children = owner.children ?? [];
  return {
    ...owner,
    children: old ? children.map((child) => (child === old ? list : child)) : [list, ...children],
  };
}
