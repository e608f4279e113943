import { visit } from "jsonc-parser";
import { InputError, quote } from "../input-error.ts";
import type { Source } from "./source.ts";
import { explainSyntax } from "./syntax-faults.ts";

/** What a text should hold, for messages, and its limits. */
export interface TextKind {
  readonly noun: string;
  /** The shortest text that is one. */
  readonly least: string;
  readonly characters: number;
  readonly nesting: number;
}

/** A list or an object that is still being read, and the key that awaits its value. */
interface Open {
  readonly container: unknown[] | Record<string, unknown>;
  key: string | undefined;
}

/** JSON with comments and trailing commas. Unlike `JSON.parse`, it refuses a key given twice. */
export function readJsonc(source: Source, kind: TextKind): unknown {
  const open: Open[] = [];
  let root: unknown;

  function fail(offset: number, reason: string): never {
    const path = open.flatMap<string | number>(({ container, key }) =>
      Array.isArray(container) ? container.length : (key ?? []),
    );
    throw new InputError(path, reason, source.placeAt(offset));
  }

  function store(value: unknown): void {
    const parent = open.at(-1);
    if (!parent) root = value;
    else if (Array.isArray(parent.container)) parent.container.push(value);
    else [parent.container[parent.key ?? ""], parent.key] = [value, undefined];
  }

  function begin(container: Open["container"], offset: number): void {
    if (open.length === kind.nesting) {
      const reason = `lists and objects may be nested at most ${kind.nesting} deep.`;
      throw new InputError([], reason, source.placeAt(offset));
    }
    open.push({ container, key: undefined });
  }

  const end = (): void => store(open.pop()?.container);

  const { text } = source;
  if (text.length > kind.characters) {
    fail(0, `a ${kind.noun} may have at most ${kind.characters} characters, not ${text.length}.`);
  }
  visit(
    text,
    {
      // With no prototype, "__proto__" and "constructor" are keys like any other.
      onObjectBegin: (offset) => begin(Object.create(null) as Open["container"], offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: store,
      onObjectProperty(key, offset) {
        const parent = open[open.length - 1];
        parent.key = key;
        if (key in parent.container) fail(offset, `${quote(key)} is given twice. Keep one.`);
      },
      onError: (code, offset) => fail(offset, explainSyntax(code, text, offset, kind.noun)),
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return root === undefined
    ? fail(0, `there is no ${kind.noun} here. The least is ${kind.least}.`)
    : root;
}
