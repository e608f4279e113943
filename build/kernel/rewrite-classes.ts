/** Rewrites each kernel class as a view of memory, with accessors in place of its fields. */
import ts from "typescript";
import { type Declarations, type Field, fieldsOf, type Struct } from "./structs.ts";

const SELF = "changetype<usize>(this)";
/** Above this many numbers, a struct is copied as a block. */
const MAX_COPIED_FIELDS = 32;

/** What `kernel/builtins.d.ts` declares. */
export const BUILTINS = `
declare function stackAlloc(size: usize): usize;
@global function __temporary(size: usize): usize { return stackAlloc(size); }
@global function sizeOf<T>(): usize {
  return isReference<T>() ? changetype<T>(0).__size() : sizeof<T>();
}
@global function assign<T>(target: T, source: T): void { target.__copy(source); }
@global @final @unmanaged class Span<T> {
  at(index: i32): T {
    const address = ${SELF} + <usize>index * sizeOf<T>();
    return isReference<T>() ? changetype<T>(address) : load<T>(address);
  }
  put(index: i32, value: T): void {
    if (isReference<T>()) assign<T>(this.at(index), value);
    else store<T>(${SELF} + <usize>index * sizeof<T>(), value);
  }
}`;

function accessors({ name, type, offset, kind }: Field): string {
  const get =
    kind === "scalar"
      ? `load<${type}>(${SELF}, ${offset})`
      : `changetype<${type}>(${SELF} + ${offset})`;
  const set =
    kind === "scalar" ? `store<${type}>(${SELF}, value, ${offset})` : `this.${name}.__copy(value)`;
  const setter = kind === "array" ? "" : `set ${name}(value: ${type}) { ${set}; }`;
  return `get ${name}(): ${type} { return ${get}; } ${setter}`;
}

function helpers(type: string, { size, leaves }: Struct): string {
  const from = "changetype<usize>(source)";
  const copy =
    leaves.length > MAX_COPIED_FIELDS
      ? [`memory.copy(${SELF}, ${from}, ${size});`]
      : leaves.map(
          ({ type, offset }) =>
            `store<${type}>(${SELF}, load<${type}>(${from}, ${offset}), ${offset});`,
        );
  return `__size(): usize { return ${size}; } __copy(source: ${type}): void { ${copy.join(" ")} }`;
}

/** `new` makes a temporary, then runs the written constructor on it. */
function constructorOf(node: ts.ClassDeclaration, type: string, size: number): string {
  const written = node.members.find(ts.isConstructorDeclaration);
  const parameters = written?.parameters ?? [];
  const names = parameters.map(({ name }) => name.getText());
  const types = parameters.map(({ type }) => type!.getText().replace(/^Ref<(.*)>$/, "$1"));
  const signature = names.map((name, i) => `${name}: ${types[i]}`).join(", ");
  const stores = names.map((name, i) => (parameters[i].modifiers ? `this.${name} = ${name};` : ""));
  const temporary = `changetype<${type}>(__temporary(${size}))`;
  return `constructor(${signature}) { return ${temporary}.__init(${names.join(", ")}); } ${`__init(${signature}): ${type} { ${stores.join(" ")} ${written?.body?.getText() ?? ""} return this; }`}`;
}

/** Line numbers are kept, so that the compiler's messages point at the source. */
export function rewriteClasses(source: ts.SourceFile, declarations: Declarations): string {
  const edits: { start: number; end: number; text: string }[] = [];
  const replace = (node: ts.Node, text: string): void => {
    const lines = node.getText().split("\n").length - text.split("\n").length;
    edits.push({ start: node.getStart(), end: node.end, text: text + "\n".repeat(lines) });
  };
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });

  for (const node of source.statements.filter(ts.isClassDeclaration)) {
    const name = node.name!.text;
    const generics = node.typeParameters?.map((parameter) => parameter.name.text).join(", ");
    const type = generics ? `${name}<${generics}>` : name;
    const struct = declarations.struct(name);
    const written = node.members.find(ts.isConstructorDeclaration);
    const construct = constructorOf(node, type, struct.size);

    insert(node.getStart(), "@final @unmanaged ");
    for (const field of fieldsOf(node).filter(ts.isPropertyDeclaration)) replace(field, "");
    if (written) replace(written, construct);
    const members = [...struct.fields.map(accessors), helpers(type, struct)];
    insert(node.end - 1, [...members, written ? "" : construct].join(" "));
  }
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce(
      (all, { start, end, text }) => all.slice(0, start) + text + all.slice(end),
      source.text,
    );
}
