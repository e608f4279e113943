import { quote } from "../schema/input-error.ts";
import { Fault } from "./fault.ts";
import { tokenize, type Token } from "./tokens.ts";

/** Brackets, calls, signs, powers and conditions inside one another. */
const MAX_DEPTH = 100;

export type Tree =
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "name"; readonly token: Token }
  | { readonly kind: "call" | "operator"; readonly token: Token; readonly operands: Tree[] };

/** From the loosest to the tightest. A sign binds between the last two: -x^2 is -(x^2). */
const LEVELS = ["?", "||", "&&", "== !=", "< <= > >=", "+ -", "* / %", "^"];
const COMPARISON = LEVELS.indexOf("< <= > >=");
const POWER = LEVELS.indexOf("^");

function levelOf({ text }: Token): number {
  return LEVELS.findIndex((level) => level.split(" ").includes(text));
}

function unexpected(token: Token, wanted: string): Fault {
  const found = token.kind === "end" ? "the formula ends" : `found ${quote(token.text)}`;
  return new Fault(token.offset, `expected ${wanted}, but ${found}.`);
}

/** Pratt's method: each call takes the operators that bind at least as tightly as its level. */
class Parser {
  readonly #tokens: Token[];
  #position = 0;
  #depth = 0;

  constructor(source: string) {
    this.#tokens = tokenize(source);
  }

  whole(): Tree {
    const tree = this.#expression(0);
    const { kind, text, offset } = this.#next;
    if (kind === "end") return tree;
    if (text === ")") throw new Fault(offset, 'this ")" closes nothing.');
    if (text !== ",") throw unexpected(this.#next, "an operator");
    throw new Fault(offset, "a comma only parts a function's arguments. Write decimals as 1.5.");
  }

  get #next(): Token {
    return this.#tokens[this.#position];
  }

  #accept(text: string): boolean {
    const isThere = this.#next.text === text;
    if (isThere) this.#position++;
    return isThere;
  }

  #expression(loosest: number): Tree {
    if (this.#depth++ > MAX_DEPTH) {
      throw new Fault(this.#next.offset, `a formula may be nested at most ${MAX_DEPTH} deep.`);
    }
    let tree = this.#operand();
    while (levelOf(this.#next) >= loosest) tree = this.#operation(tree);
    const { kind, text, offset } = this.#next;
    if (kind === "number" || kind === "name" || text === "(") {
      throw new Fault(
        offset,
        `an operator is missing before ${quote(text)}. To multiply, write "*".`,
      );
    }
    this.#depth--;
    return tree;
  }

  #operation(left: Tree): Tree {
    const token = this.#tokens[this.#position++];
    if (token.text === "?") {
      const ifTrue = this.#expression(0);
      if (!this.#accept(":")) throw unexpected(this.#next, '":" and the value for otherwise');
      return { kind: "operator", token, operands: [left, ifTrue, this.#expression(0)] };
    }
    const level = levelOf(token);
    const right = this.#expression(level === POWER ? level : level + 1);
    if (level === COMPARISON && levelOf(this.#next) === COMPARISON) {
      throw new Fault(this.#next.offset, 'comparisons do not chain. Write "a < b && b < c".');
    }
    return { kind: "operator", token, operands: [left, right] };
  }

  #operand(): Tree {
    const token = this.#tokens[this.#position++];
    if (token.kind === "number") return { kind: "number", value: token.value };
    if (token.kind === "name")
      return this.#next.text === "(" ? this.#call(token) : { kind: "name", token };
    if (token.text === "+") return this.#expression(POWER);
    if (token.text === "-" || token.text === "!") {
      return { kind: "operator", token, operands: [this.#expression(POWER)] };
    }
    if (token.text !== "(") throw unexpected(token, 'a number, a name or "("');
    const inner = this.#expression(0);
    this.#close(token);
    return inner;
  }

  #call(token: Token): Tree {
    const opening = this.#tokens[this.#position++];
    const operands: Tree[] = [];
    if (this.#next.text !== ")") {
      do operands.push(this.#expression(0));
      while (this.#accept(","));
    }
    this.#close(opening);
    return { kind: "call", token, operands };
  }

  #close(opening: Token): void {
    if (this.#next.kind === "end") throw new Fault(opening.offset, 'this "(" is never closed.');
    if (!this.#accept(")")) throw unexpected(this.#next, '")"');
  }
}

export function parseTree(source: string): Tree {
  return new Parser(source).whole();
}
