import { InputError, quote } from "../../schema/input-error.ts";
import { BVH_LIMITS } from "./document.ts";

const SPACE = /[\s\0]*/y;
const COMMENT = /(?:#|\/\/)[^\r\n]*/y;
const WORD = /[{}]|[^\s{}]+/y;
/** A comma between digits is a decimal one, unless the word is a list such as `1,2,3`. */
const NUMBER =
  /(?:(?<!,)[-+]?\d*,\d+(?:e[-+]?\d+)?(?=[\s;}]|$)|[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?(?=[\s,;}]|$))[,;]?/iy;

/** A place in a BVH's text, and the ways to read on from it. */
export class Scanner {
  readonly text: string;
  readonly warnings: string[] = [];
  at = 0;
  readonly #file: string;

  constructor(text: string, file: string) {
    this.text = text;
    this.#file = file;
  }

  /** Passes what `pattern`, a sticky one, matches right here. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  /** Passes blanks and comments, and then what `pattern` matches. */
  accept(pattern: RegExp): string | undefined {
    this.skipBlanks();
    return this.match(pattern);
  }

  expect(pattern: RegExp, wanted: string): string {
    return this.accept(pattern) ?? this.refuseWord(wanted);
  }

  number(what: string): number {
    return this.acceptNumber() ?? this.refuseWord(`a number for ${what}`);
  }

  acceptNumber(): number | undefined {
    const word = this.accept(NUMBER);
    if (word === undefined) return undefined;
    const value = Number(word.replace(/[,;]$/, "").replace(",", "."));
    if (Math.abs(value) <= BVH_LIMITS.magnitude) return value;
    const limit = BVH_LIMITS.magnitude.toExponential();
    return this.refuse(`${quote(word)} is beyond the limit of ±${limit}.`, this.at - word.length);
  }

  skipBlanks(): void {
    do this.match(SPACE);
    while (this.match(COMMENT) !== undefined);
  }

  atEnd(): boolean {
    this.skipBlanks();
    return this.at === this.text.length;
  }

  refuseWord(wanted: string): never {
    const start = this.at;
    const word = this.match(WORD);
    if (word !== undefined && !this.atEnd()) {
      this.refuse(`expected ${wanted}, not ${quote(word)}.`, start);
    }
    const found = word === undefined ? "" : ` with ${quote(word)}`;
    const end = Math.min(start, this.text.trimEnd().length);
    this.refuse(`expected ${wanted}, but the file ends${found}. Is it cut short?`, end);
  }

  refuse(reason: string, at = this.at): never {
    throw new InputError([], reason, this.#place(at));
  }

  warn(reason: string, at: number): void {
    this.warnings.push(`${this.#place(at)}  ${reason}`);
  }

  #place(at: number): string {
    let [line, lineStart] = [1, 0];
    for (const end of this.text.slice(0, at).matchAll(/\r*\n|\r+/g)) {
      line += end[0].endsWith("\n") ? 1 : end[0].length;
      lineStart = end.index + end[0].length;
    }
    return `${this.#file}:${line}:${at - lineStart + 1}`;
  }
}
