import { InputError, quote } from "../../schema/index.ts";
import type { ModelFile } from "./files.ts";

/** Spaces part the numbers, so a comma within one is a decimal one, as some locales write. */
const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?[,;]?$/i;
/** Old programs end a file with zeros, or with Ctrl-Z. */
// eslint-disable-next-line no-control-regex
const PADDING = /^[\0\x1a]+$/;
const CONTINUED = /\\\s*$/;

/** A line of an OBJ or MTL file, with any that a backslash joins to it. */
export class Statement {
  /** In lower case. */
  readonly keyword: string;
  /** Those after the keyword, up to a comment. */
  readonly words: string[];
  readonly #lines: readonly string[];
  readonly #file: string;
  readonly #line: number;

  constructor(lines: readonly string[], file: string, line: number) {
    this.#lines = lines;
    this.#file = file;
    this.#line = line;
    this.words = lines.join(" ").split("#", 1)[0].trim().split(/\s+/);
    this.keyword = this.words.shift()!.toLowerCase();
  }

  /** All that follows the keyword. A name may hold spaces, or "#" as in "Material #25". */
  get rest(): string {
    return this.#lines.join(" ").trim().slice(this.keyword.length).trim();
  }

  number(index: number): number {
    const word = this.words[index];
    if (word === undefined) {
      throw this.fault(`"${this.keyword}" needs more numbers than ${this.words.length}.`);
    }
    const value = Number(word) || Number(word.replace(/[,;]$/, "").replace(",", "."));
    if (DECIMAL.test(word) && Number.isFinite(Math.fround(value))) return value;
    const advice = /[,;]/.test(word)
      ? " Write spaces between numbers, and no marks for thousands."
      : "";
    throw this.fault(`${quote(word)} is not a finite number.${advice}`, index);
  }

  /** An error at one of the words, or else at the keyword. */
  fault(reason: string, index = -1): InputError {
    let before = index + 1;
    for (const [offset, text] of this.#lines.entries()) {
      for (const word of text.matchAll(/\S+/g)) {
        if (before-- > 0) continue;
        return new InputError([], reason, `${this.#file}:${this.#line + offset}:${word.index + 1}`);
      }
    }
    return new InputError([], reason, this.#file);
  }
}

export function* statementsOf(file: ModelFile): Generator<Statement> {
  let [number, lines] = [0, [] as string[]];
  for (const [, line, end] of file.text().matchAll(/([^\r\n]*)(\r\n?|\n|$)/g)) {
    number++;
    if (end === "" && PADDING.test(line)) break;
    const goesOn = CONTINUED.test(line) && !line.includes("#");
    lines.push(goesOn ? line.replace(CONTINUED, "") : line);
    if (goesOn && end !== "") continue;
    const statement = new Statement(lines, file.name, number - lines.length + 1);
    if (statement.keyword !== "") yield statement;
    lines = [];
  }
}
