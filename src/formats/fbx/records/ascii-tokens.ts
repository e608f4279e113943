import { quote } from "../../../schema/input-error.ts";
import { fault } from "./record.ts";

type Kind = "name" | "word" | "text" | "{" | "}" | "," | "end";

/** The tokens of a text file, with one in view. */
export class AsciiTokens {
  kind: Kind = "end";
  text = "";
  offset = 0;
  readonly placeAt: (offset: number) => string;
  readonly #source: string;
  // A comment, a quoted text, a word and the colon that may make it a name, or any other sign.
  readonly #pattern = /;[^\r\n]*|"([^"]*)"|([^\s,:;{}"]+)([ \t]*:)?|\S/g;

  constructor(source: string, file: string) {
    this.#source = source;
    this.placeAt = (offset) => `${file}:${source.slice(0, offset).split(/\r\n?|\n/).length}`;
    this.next();
  }

  get remaining(): number {
    return this.#source.length - this.offset;
  }

  next(): void {
    let match = this.#pattern.exec(this.#source);
    while (match?.[0][0] === ";") match = this.#pattern.exec(this.#source);
    this.offset = match?.index ?? this.#source.length;
    this.text = match ? (match[1] ?? match[2] ?? match[0]) : "";
    if (!match) this.kind = "end";
    else if (match[1] !== undefined) this.kind = "text";
    else if (match[2] !== undefined) this.kind = match[3] ? "name" : "word";
    else if ("{},".includes(this.text)) this.kind = this.text as Kind;
    else if (this.text === '"')
      this.fail("this quotation is never closed. The file may be cut short.");
    else this.fail(`${quote(this.text)} is out of place.`);
  }

  is(kind: Kind): boolean {
    return this.kind === kind;
  }

  skip(kind: Kind): boolean {
    const isThere = this.is(kind);
    if (isThere) this.next();
    return isThere;
  }

  take(kind: Kind, wanted: string): string {
    const { text } = this;
    return this.skip(kind) ? text : this.unexpected(wanted);
  }

  unexpected(wanted: string): never {
    if (this.is("end")) this.fail("the file is cut short: it ends inside a record.");
    this.fail(`expected ${wanted}, but found ${quote(this.text)}.`);
  }

  fail(reason: string, offset = this.offset): never {
    throw fault({ offset, placeAt: this.placeAt }, reason);
  }
}
