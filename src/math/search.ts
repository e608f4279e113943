/** The last index whose value is at most `value`, or 0 if there is none. */
export function lastAtOrBefore(rising: ArrayLike<number>, value: number): number {
  let [low, high] = [0, rising.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rising[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * Where a condition that holds at `inside` and not at `outside` stops holding: the last number
 * for which it does, to the last bit.
 */
export function bisect(holds: (x: number) => boolean, inside: number, outside: number): number {
  for (;;) {
    const middle = (inside + outside) / 2;
    if (middle === inside || middle === outside) return inside;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
}
