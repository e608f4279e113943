import type { Random } from "../../math/index.ts";
import { InputError } from "../../schema/index.ts";
import type { Choice, Rules } from "./grammar.ts";

interface Grammar {
  readonly axiom: string;
  readonly rules: Rules;
  readonly iterations: number;
}

/** A bound on how many symbols of some kind the last word may have. */
export interface Quota {
  readonly most: number;
  readonly what: string;
  counts(symbol: string): boolean;
}

const SYMBOLS: Quota = { most: 2_000_000, what: "symbols", counts: () => true };
/** Rules that grow slowly or not at all still take time: these two bound it. */
const MAX_ITERATIONS = 1_000;
const MAX_REWRITTEN = 10_000_000;

/** The most counted symbols that each word in turn can have, found without making the words. */
function* sizes({ axiom, rules }: Grammar, quota: Quota): Generator<number, never> {
  let yields = new Map<string, number>();
  const sizeOf = (word: string): number => {
    let size = 0;
    for (const symbol of word) size += yields.get(symbol) ?? Number(quota.counts(symbol));
    return size;
  };
  for (;;) {
    yield sizeOf(axiom);
    const next = new Map<string, number>();
    for (const [symbol, choices] of rules) {
      next.set(symbol, Math.max(...choices.map(({ to }) => sizeOf(to))));
    }
    yields = next;
  }
}

/** The most that growing can take: counted symbols in the last word, and all symbols in all words. */
export interface Growth {
  readonly parts: number;
  readonly symbols: number;
}

export function checkGrowth(grammar: Grammar, quota: Quota): Growth {
  const [lengths, counts] = [sizes(grammar, SYMBOLS), sizes(grammar, quota)];
  let [rewritten, parts] = [0, 0];
  for (let iteration = 0; iteration <= grammar.iterations; iteration++) {
    const refuse = (reason: string): never => {
      throw new InputError(["iterations"], `${reason} Use at most ${iteration - 1}.`);
    };
    const limit = ({ most, what }: Quota, size: number): void => {
      if (size <= most) return;
      refuse(`iteration ${iteration} can make ${size} ${what}; the limit is ${most}.`);
    };
    const length = lengths.next().value;
    parts = counts.next().value;
    limit(quota, parts);
    limit(SYMBOLS, length);
    rewritten += length;
    if (rewritten > MAX_REWRITTEN) refuse(`they can write over ${MAX_REWRITTEN} symbols in all.`);
    if (iteration > MAX_ITERATIONS) refuse(`${grammar.iterations} are too many.`);
  }
  return { parts, symbols: rewritten };
}

function choose(choices: readonly Choice[], random: Random): string {
  if (choices.length === 1) return choices[0].to;
  let left = random.next() * choices.reduce((sum, { weight }) => sum + weight, 0);
  return (choices.find(({ weight }) => (left -= weight) < 0) ?? choices[0]).to;
}

/** The word after all the iterations. One that could pass a limit is refused before any. */
export function grow(grammar: Grammar, random: Random, quota = SYMBOLS): string {
  checkGrowth(grammar, quota);
  let word = grammar.axiom;
  for (let iteration = 0; iteration < grammar.iterations; iteration++) {
    word = Array.from(word, (symbol) => {
      const choices = grammar.rules.get(symbol);
      return choices ? choose(choices, random) : symbol;
    }).join("");
  }
  return word;
}
