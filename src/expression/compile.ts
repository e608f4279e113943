import { didYouMean } from "../schema/did-you-mean.ts";
import { InputError, quote, type Path } from "../schema/input-error.ts";
import { listChoices } from "../schema/wording.ts";
import { Fault } from "./fault.ts";
import { CONSTANTS, FOLDED, FUNCTIONS, OTHER_NAMES, SHORTENED } from "./library.ts";
import { call, operation, type Formula } from "./operators.ts";
import { parseTree, type Tree } from "./parser.ts";
import type { Token } from "./tokens.ts";

export const MAX_FORMULA_LENGTH = 2000;

/** The names that a formula may use. They hide the language's constants. */
export interface Scope {
  /** Those whose values are given each time it is run, in this order. */
  readonly variables: readonly string[];
  /** Those whose values are known already. */
  readonly parameters?: ReadonlyMap<string, number>;
}

/** A part with no variable in it is worked out once, and stands as a number. */
type Part = Formula | number;

function toFormula(part: Part): Formula {
  return typeof part === "number" ? () => part : part;
}

function guess(name: string, known: readonly string[]): string {
  return didYouMean(OTHER_NAMES.get(name) ?? "", known) || didYouMean(name, known);
}

function compileName({ text, offset }: Token, { variables, parameters }: Scope): Part {
  const index = variables.indexOf(text);
  if (index >= 0) return (values) => values[index];
  const value = parameters?.get(text) ?? CONSTANTS.get(text);
  if (value !== undefined) return value;
  if (FUNCTIONS.has(text))
    throw new Fault(offset, `${quote(text)} is a function. Write ${text}(…).`);
  const own = [...variables, ...(parameters?.keys() ?? [])];
  const choices = own.length > 0 && own.length <= 12 ? ` Use ${listChoices(own)}.` : "";
  const hint = guess(text, [...own, ...CONSTANTS.keys()]) || choices;
  throw new Fault(offset, `unknown name ${quote(text)}.${hint}`);
}

function compileCall({ text, offset }: Token, operands: readonly Formula[]): Formula {
  const run = FUNCTIONS.get(text);
  if (!run) {
    throw new Fault(
      offset,
      `unknown function ${quote(text)}.${guess(text, [...FUNCTIONS.keys()])}`,
    );
  }
  const folds = FOLDED.has(text);
  if (folds && operands.length >= 2) return operands.reduce((a, b) => call(run, [a, b]));
  const least = SHORTENED.has(text) ? 1 : run.length;
  if (operands.length >= least && operands.length <= run.length) return call(run, operands);
  const count = least < run.length ? `${least} to ${run.length}` : run.length;
  const wanted = count === 1 ? "1 argument" : `${count} arguments${folds ? " or more" : ""}`;
  throw new Fault(offset, `${quote(text)} takes ${wanted}, not ${operands.length}.`);
}

function compileTree(tree: Tree, scope: Scope): Part {
  if (tree.kind === "number") return tree.value;
  if (tree.kind === "name") return compileName(tree.token, scope);
  const parts = tree.operands.map((operand) => compileTree(operand, scope));
  const operands = parts.map(toFormula);
  const formula =
    tree.kind === "call" ? compileCall(tree.token, operands) : operation(tree.token.text, operands);
  return parts.every((part) => typeof part === "number") ? formula([]) : formula;
}

/**
 * Turns a formula into a tree of closures: no text is ever run as JavaScript. A fault is thrown as
 * an `InputError` under `path`.
 *
 * @example
 * compileFormula("u * sin(t)", { variables: ["u", "t"] })([2, 0.5]);
 */
export function compileFormula(source: string, scope: Scope, path: Path = []): Formula {
  if (source.length > MAX_FORMULA_LENGTH) {
    const reason = `a formula may have at most ${MAX_FORMULA_LENGTH} characters, not ${source.length}.`;
    throw new InputError(path, reason);
  }
  try {
    return toFormula(compileTree(parseTree(source), scope));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new InputError(path, `in ${quote(source)}, column ${error.offset + 1}: ${error.message}`);
  }
}
