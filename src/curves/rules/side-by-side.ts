import { InputError } from "../../schema/index.ts";

const MAX_SIDE_BY_SIDE = 8;

/** An option that is one value or a list of them, as a list with no repeats. */
export function sideBySide<Value>(given: Value | readonly Value[], key: string): Value[] {
  const values = [...new Set([given].flat() as Value[])];
  if (values.length >= 1 && values.length <= MAX_SIDE_BY_SIDE) return values;
  throw new InputError([key], `takes 1 to ${MAX_SIDE_BY_SIDE} values, not ${values.length}.`);
}
