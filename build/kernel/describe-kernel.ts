/** Writes what JavaScript needs to know about the kernel as a TypeScript module. */
import { createHash } from "node:crypto";
import ts from "typescript";
import type { Declarations, Struct } from "./structs.ts";

const WORD = 4;

/** Offsets in words, nested as the fields are. A struct's own offset is under `at`. */
function offsetsOf(struct: Struct, declarations: Declarations, base: number): object {
  const entries = struct.fields.map(({ name, type, offset, kind }) => {
    const inner = type.replace(/<.*/, "");
    const isOpened = kind === "struct" && !/^(Vec3|Quat|\w+Wide)$/.test(inner);
    const at = (base + offset) / WORD;
    return [
      name,
      isOpened ? { at, ...offsetsOf(declarations.struct(inner), declarations, base + offset) } : at,
    ];
  });
  return Object.fromEntries(entries) as object;
}

/** The offsets of the lists inside a struct, at any depth. */
function listsIn({ leaves }: Struct): number[] {
  return leaves.filter(({ path }) => path.endsWith(".data")).map(({ offset }) => offset / WORD);
}

/** The item types of the lists inside a struct, in the order of `listsIn`. */
function itemTypesIn(name: string, declarations: Declarations, argument?: string): string[] {
  if (name === "List") return [argument!];
  return declarations.struct(name).fields.flatMap(({ type, kind }) => {
    if (kind !== "struct") return [];
    const [inner, item] = type.split(/[<>]/);
    return itemTypesIn(inner, declarations, item === "T" ? argument : item);
  });
}

function layoutOfItem(type: string, declarations: Declarations): Pick<Struct, "size"> {
  if (declarations.classes.has(type)) return declarations.struct(type);
  return { size: /64$/.test(type) ? 2 * WORD : WORD };
}

/** Changes with the state's records, or with any enum or constant that gives their values meaning. */
function fingerprintOf(items: object[], declarations: Declarations): string {
  const enums = [...declarations.enums].map(([name, node]) => [name, valuesOf(node)]);
  const layout = [declarations.struct("State"), items, enums, [...declarations.constants]];
  return createHash("sha256").update(JSON.stringify(layout)).digest("hex").slice(0, 16);
}

function valuesOf(node: ts.EnumDeclaration): object {
  return Object.fromEntries(
    node.members.map(({ name, initializer }, i) => [
      name.getText(),
      Number(initializer?.getText() ?? i),
    ]),
  );
}

function signatureOf({ name, parameters, type }: ts.FunctionDeclaration): string {
  const results: Record<string, string> = { void: "void", u64: "bigint" };
  const list = parameters.map((parameter) => `${parameter.name.getText()}: number`).join(", ");
  return `  ${name!.text}(${list}): ${results[type!.getText()] ?? "number"};`;
}

const declare = (name: string, value: unknown): string =>
  `export const ${name} = ${JSON.stringify(value)}${typeof value === "object" ? " as const" : ""};`;

/** What checkpoints and snapshots need to know of a world's state. */
function describeState(declarations: Declarations): string[] {
  const items = itemTypesIn("State", declarations).map((type) => layoutOfItem(type, declarations));
  return [
    declare("STATE_LISTS", listsIn(declarations.struct("State"))),
    declare(
      "STATE_ITEM_SIZES",
      items.map(({ size }) => size),
    ),
    declare("STATE_FINGERPRINT", fingerprintOf(items, declarations)),
  ];
}

/** Bundlers drop the declarations that nothing imports. */
export function describeKernel(declarations: Declarations, exported: string[]): string {
  const layouts = [...declarations.classes.keys()].map((name) => {
    const struct = declarations.struct(name);
    return declare(`${name}Layout`, {
      words: struct.size / WORD,
      ...offsetsOf(struct, declarations, 0),
    });
  });
  const functions = exported.flatMap((name) => declarations.functions.get(name) ?? []);
  return [
    "// Generated from kernel/ by `npm run build:kernel`.",
    ...layouts,
    ...[...declarations.enums].map(([name, node]) => declare(name, valuesOf(node))),
    ...[...declarations.constants].map(([name, value]) => declare(name, value)),
    ...(declarations.classes.has("State") ? describeState(declarations) : []),
    "export interface KernelExports {",
    "  stackTop: { value: number };",
    ...functions.map(signatureOf),
    "}\n",
  ].join("\n");
}
