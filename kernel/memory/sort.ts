import { List } from "./list";

/** Shell sort. It puts what threads found in an order that does not depend on them. */
export function sortKeys(list: List<u64>): void {
  const keys = list.items;
  const count = list.length;
  let gap = count;
  while (gap > 1) {
    gap = gap < 5 ? 1 : ((gap / 9) * 4 + 1) | 1;
    for (let i = gap; i < count; i++) {
      const key = keys.at(i);
      let hole = i;
      for (; hole >= gap && keys.at(hole - gap) > key; hole -= gap) {
        keys.put(hole, keys.at(hole - gap));
      }
      keys.put(hole, key);
    }
  }
}
