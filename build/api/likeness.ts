import type { Piece, Term } from "./terms.ts";

const partsOf = ({ pieces, members }: Term): Piece[] => [
  ...pieces,
  ...members.flatMap(({ pieces, comment }) => [...pieces, comment.text]),
];

/** The roots, and every term that they lead to. */
export function reachOf(roots: readonly Term[]): Set<Term> {
  const terms = new Set(roots);
  for (const term of terms)
    for (const part of partsOf(term)) if (typeof part !== "string") terms.add(part);
  return terms;
}

/**
 * A number for each term that the roots lead to, equal where two say the same at every depth,
 * `readonly` aside. A schema that many definitions share gives a new type in each of them.
 */
export function likenessOf(roots: readonly Term[]): Map<Term, number> {
  const terms = reachOf(roots);
  // All start alike, and each round tells apart those that differ one level deeper.
  let likeness = new Map<Term, number>();
  for (let count = 0; ;) {
    const numbers = new Map<string, number>();
    const next = new Map<Term, number>();
    for (const term of terms) {
      const parts = partsOf(term).map((part) =>
        typeof part === "string" ? part.replace("readonly ", "") : `#${likeness.get(part)}`,
      );
      const key = [term.kind, ...(term.kind === "union" ? parts.sort() : parts)].join("\n");
      if (!numbers.has(key)) numbers.set(key, numbers.size);
      next.set(term, numbers.get(key)!);
    }
    if (numbers.size === count) return next;
    [likeness, count] = [next, numbers.size];
  }
}
