import { printParseErrorCode, type ParseErrorCode } from "jsonc-parser";
import { quote } from "../input-error.ts";
import { isMisread } from "./misread.ts";

const BAD_ESCAPE = "a backslash here starts no escape. For the character itself, write two.";

const BY_CODE: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: "a key in double quotes belongs here.",
  ValueExpected: "a value is missing here, or there is a comma too many.",
  ColonExpected: 'a ":" is missing after the key.',
  CommaExpected: "a comma or a closing bracket is missing before this.",
  CloseBraceExpected: 'a closing "}" is missing.',
  CloseBracketExpected: 'a closing "]" is missing.',
  UnexpectedEndOfComment: 'this comment has no closing "*/".',
  UnexpectedEndOfString: "this text has no closing quote on its line.",
  UnexpectedEndOfNumber: "this number is unfinished. Write digits after its point or exponent.",
  InvalidUnicode: BAD_ESCAPE,
  InvalidEscapeCharacter: BAD_ESCAPE,
  InvalidCharacter: "this text holds a tab or another control character. Write it as an escape.",
};

/** What people type that is not JSON, told by how it starts. */
const BY_SYMBOL: [RegExp, (symbol: string) => string][] = [
  [/^[-+]?(nan|inf(inity)?)\b/i, (symbol) => `must be a finite number, not ${symbol}.`],
  [/^```/, () => "this is a Markdown code fence. Delete the lines with ```."],
  [/^['‘’“”„`]/, () => 'text and keys take straight double quotes (").'],
  [/^[-+]?\.\d|^\+\d/, (symbol) => `write ${quote(symbol)} with a digit first, as in 0.5 or -0.5.`],
  [/^(true|false|null)$/i, (symbol) => `write ${symbol.toLowerCase()} in lower case.`],
  [/^#/, () => "a comment starts with //, and a colour goes in double quotes."],
  [/^(deg|°)/, () => 'an angle in degrees goes in double quotes, as in "90deg".'],
  [/^\(/, () => "a list goes in square brackets, as in [1, 2, 3]."],
  [/^;/, () => "write commas between entries, and a point in a number, as in [1.5, 2]."],
  [/^\p{Zs}/u, () => "this is a no-break or wide space, as web pages have. Type a plain one."],
  [/^[a-z$_]/i, (symbol) => `${quote(symbol)} is not JSON. Keys and text go in double quotes.`],
];

/** A number that goes on where JSON's ends. "|" stands at the fault, among the text round it. */
const BY_NUMBER: [RegExp, string][] = [
  [/\d,(\|\d|0\|\d)/, "write a decimal point, not a comma, as in 0.5."],
  [/(?<![\d.])0\|\d/, "a number has no zero before its other digits: write 5 or 0.5."],
  [/\d ?\|([mck]?[msg]\b|[/*%])/, "write a plain number, in metres, kilograms or seconds."],
];

function explainSymbol(symbol: string): string {
  const known = BY_SYMBOL.find(([pattern]) => pattern.test(symbol));
  if (known) return known[1](symbol);
  const code = (symbol.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return `the character ${quote([...symbol][0] ?? "")} (U+${code}) does not belong here.`;
}

/** Words for the syntax error `code`, which was met at `offset` in `text`. */
export function explainSyntax(
  code: ParseErrorCode,
  text: string,
  offset: number,
  noun: string,
): string {
  if (isMisread(text)) return `this is not UTF-8 text. Save the ${noun} as UTF-8.`;
  const name = printParseErrorCode(code);
  if (offset >= text.length && !name.startsWith("Close"))
    return `the text ends before the ${noun} does.`;
  if (name === "EndOfFileExpected")
    return `there is more text after the ${noun}'s end. A file holds one ${noun}.`;
  const around = `${text.slice(Math.max(offset - 3, 0), offset)}|${text.slice(offset, offset + 3)}`;
  const [, aboutNumber] = BY_NUMBER.find(([pattern]) => pattern.test(around)) ?? [];
  if (aboutNumber && name !== "UnexpectedEndOfComment") return aboutNumber;
  const [symbol = ""] = /^.[^\s,:[\]{}"]*/su.exec(text.slice(offset, offset + 60)) ?? [];
  return BY_CODE[name] ?? explainSymbol(symbol);
}
