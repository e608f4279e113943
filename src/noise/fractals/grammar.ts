// The text of an L-system, and its checks.
import * as z from "zod/mini";
import { convert, field, Refusal } from "../../schema/field.ts";
import { required } from "../../schema/help.ts";
import { numberIn, quote } from "../../schema/index.ts";
import { mustBe } from "../../schema/wording.ts";

/** In the axiom, and in all the rules together. */
const MAX_TEXT = 10_000;

export interface Choice {
  readonly to: string;
  readonly weight: number;
}

/** What each symbol may become. */
export type Rules = ReadonlyMap<string, readonly Choice[]>;

function findUnbalanced(symbols: readonly string[]): Refusal | undefined {
  const open: number[] = [];
  for (const [at, symbol] of symbols.entries()) {
    if (symbol === "[") open.push(at);
    if (symbol === "]" && open.pop() === undefined) {
      return new Refusal(`the "]" at character ${at + 1} closes no "[".`);
    }
  }
  if (open.length === 0) return undefined;
  return new Refusal(`the "[" at character ${open.at(-1)! + 1} is never closed.`);
}

/** Books print the minus sign and the wedge, and users paste them. */
function tidy(text: string): string {
  return text.replace(/\s/g, "").replace(/[−–]/g, "-").replaceAll("∧", "^");
}

function readWord(value: unknown): string | Refusal {
  if (typeof value !== "string") return new Refusal(mustBe('text, such as "F[+F]F"', value));
  if (value.length > MAX_TEXT) {
    return new Refusal(`has ${value.length} characters; the limit is ${MAX_TEXT}.`);
  }
  return findUnbalanced([...value]) ?? tidy(value);
}

export const word = field<string, string>({ type: "string", maxLength: MAX_TEXT }, readWord);

const weighted = z.strictObject({
  to: required(word, "What the symbol becomes."),
  weight: required(numberIn({ min: 1e-9, max: 1e9 }), "Its chance, relative to the others'."),
});

/** With a plain string first, a union can tell which form was meant. */
const text = z.pipe(z.string(), word);
const choices = z.array(z.union([text, weighted])).check(z.minLength(1), z.maxLength(100));

export const rules = convert(
  z.record(z.string(), z.union([text, choices], "must be text, or a list of choices.")),
  (given): Rules | Refusal => {
    const read = new Map<string, Choice[]>();
    let length = 0;
    for (const [key, rule] of Object.entries(given)) {
      const symbol = tidy(key);
      if ([...symbol].length !== 1 || "[]".includes(symbol)) {
        return new Refusal(`a rule is for one symbol, not a bracket, so not ${quote(key)}.`, [key]);
      }
      if (read.has(symbol)) return new Refusal(`${quote(symbol)} already has a rule.`, [key]);
      const list = [rule].flat().map((to) => (typeof to === "string" ? { to, weight: 1 } : to));
      for (const { to } of list) length += 1 + to.length;
      read.set(symbol, list);
    }
    return length > MAX_TEXT ? new Refusal(`have over ${MAX_TEXT} characters in all.`) : read;
  },
);
