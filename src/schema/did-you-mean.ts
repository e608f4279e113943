import { quote } from "./input-error.ts";

/** Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const change = last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? beforeLast[j - 2] + 1 : Infinity;
      row.push(Math.min(change, swap, last[j] + 1, row[j - 1] + 1));
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length];
}

/** ` Did you mean "frame"?` for the known name nearest to `name`, or "" when none is near. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const typed = name.toLowerCase();
  let best: string | undefined;
  let toBeat = Math.min(3, Math.max(1, Math.floor(typed.length / 3))) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - typed.length) >= toBeat) continue;
    const distance = editDistance(typed, candidate.toLowerCase());
    // One letter is one edit from any other letter, which makes it no guess at all.
    if (distance < toBeat && distance < typed.length) [best, toBeat] = [candidate, distance];
  }
  return best === undefined ? "" : ` Did you mean ${quote(best)}?`;
}
