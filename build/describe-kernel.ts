/** Writes what JavaScript needs to know about the kernel as a TypeScript module. */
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

/** Bundlers drop the declarations that nothing imports. */
export function describeKernel(declarations: Declarations, exported: string[]): string {
  const declare = (name: string, value: unknown): string =>
    `export const ${name} = ${JSON.stringify(value)}${typeof value === "object" ? " as const" : ""};`;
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
    declare("STATE_LISTS", listsIn(declarations.struct("State"))),
    "export interface KernelExports {",
    "  stackTop: { value: number };",
    ...functions.map(signatureOf),
    "}\n",
  ].join("\n");
}
