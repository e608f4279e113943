import { ListLayout as List, STATE_LISTS, StateLayout } from "./generated/layout.ts";
import { type Kernel, STATE, WORD } from "./kernel.ts";

const wordsIn = (record: Int32Array, list: number): number =>
  (record[list + List.length] * record[list + List.itemSize]) / WORD;

/** The kernel's state record, then the items of each of its lists. Reuses `buffer` if it fits. */
export function copyState({ ints }: Kernel, buffer?: Int32Array): Int32Array {
  const record = ints.subarray(STATE, STATE + StateLayout.words);
  const size = STATE_LISTS.reduce<number>(
    (sum, list) => sum + wordsIn(record, list),
    record.length,
  );
  // A buffer that has once been too small gets room to grow.
  const copy =
    buffer && buffer.length >= size ? buffer : new Int32Array(buffer ? size + (size >> 3) : size);
  copy.set(record);
  let at = record.length;
  for (const list of STATE_LISTS) {
    const data = record[list + List.data] / WORD;
    copy.set(ints.subarray(data, data + wordsIn(record, list)), at);
    at += wordsIn(record, list);
  }
  return copy;
}

export function restoreState(kernel: Kernel, copy: Int32Array): void {
  for (const list of STATE_LISTS) {
    const length = copy[list + List.length];
    if (length <= kernel.ints[STATE + list + List.capacity]) continue;
    kernel.exports.growList((STATE + list) * WORD, length, copy[list + List.itemSize]);
  }
  const { ints } = kernel;
  const live = ints.slice(STATE, STATE + StateLayout.words);
  ints.set(copy.subarray(0, live.length), STATE);
  let at = live.length;
  for (const list of STATE_LISTS) {
    // Each list stays in the block that it has now.
    for (const field of [List.data, List.capacity, List.itemSize]) {
      ints[STATE + list + field] = live[list + field];
    }
    ints.set(copy.subarray(at, at + wordsIn(copy, list)), live[list + List.data] / WORD);
    at += wordsIn(copy, list);
  }
}
