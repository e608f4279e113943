import { quote } from "../schema/input-error.ts";
import { Fault } from "./fault.ts";

export type Token = { readonly text: string; readonly offset: number } & (
  { readonly kind: "number"; readonly value: number } | { readonly kind: "name" | "symbol" | "end" }
);

const NAME = /[\p{L}_][\p{L}\d_]*/u;
const NUMBER = /((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(\s*(?:°|deg(?![\p{L}\d_])))?/iu;
const SYMBOL = /\*\*|[<>=!]=|&&|\|\||[-+*/%^<>!?:(),−–×·÷≤≥≠]/;

/** Other ways to write an operator, as in text that was pasted from a page. */
const SPELLINGS = new Map(
  Object.entries({
    "**": "^",
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
  }),
);

const HINTS = new Map(
  Object.entries({
    "=": ' A formula gives a value and assigns nothing. To compare, write "==".',
    "&": ' For "and", write "&&".',
    "|": ' For "or", write "||"; for a size, abs(x).',
    ".": ' Names have no parts: write "sin(t)", not "Math.sin(t)".',
    "[": " Use round brackets.",
    "{": " Use round brackets.",
    "²": ' For a square, write "^2".',
  }),
);

/** Whether a formula could refer to something by this name. */
export function isName(text: string): boolean {
  return NAME.exec(text)?.[0] === text;
}

function scan(source: string) {
  const pattern = new RegExp(`${NUMBER.source}|(${NAME.source})|(${SYMBOL.source})|\\S`, "giu");
  return source.matchAll(pattern);
}

/** The names that a formula mentions, whether or not it is sound. */
export function namesIn(source: string): string[] {
  return Array.from(scan(source), ([, , , name]) => name).filter(Boolean);
}

/** The tokens of a formula, of which the last is its end. */
export function tokenize(source: string): Token[] {
  const tokens = Array.from(scan(source), (match): Token => {
    const [text, digits, degrees, name, symbol] = match;
    const offset = match.index;
    if (name) return { kind: "name", text, offset };
    if (symbol) return { kind: "symbol", text: SPELLINGS.get(text) ?? text, offset };
    if (!digits)
      throw new Fault(offset, `${quote(text)} has no meaning here.${HINTS.get(text) ?? ""}`);
    const value = degrees ? (Number(digits) / 180) * Math.PI : Number(digits);
    if (value === Infinity) throw new Fault(offset, `${quote(text)} is too large a number.`);
    return { kind: "number", text, offset, value };
  });
  return [...tokens, { kind: "end", text: "", offset: source.trimEnd().length }];
}
