/** Works out the memory layout of the kernel's classes from their field declarations. */
import ts from "typescript";

export interface Field {
  name: string;
  /** The type as AssemblyScript should see it. */
  type: string;
  offset: number;
  /** A number or reference that is loaded, or a struct or array that lies inside its owner. */
  kind: "scalar" | "struct" | "array";
}

/** A number at the bottom of a struct's nested fields. */
export interface Leaf {
  path: string;
  type: string;
  offset: number;
}

export interface Struct {
  size: number;
  alignment: number;
  fields: Field[];
  leaves: Leaf[];
}

const SCALAR_SIZES = { f32: 4, i32: 4, u32: 4, usize: 4, f64: 8, u64: 8, v128: 16 };

const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

function scalar(type: keyof typeof SCALAR_SIZES): Struct {
  const size = SCALAR_SIZES[type];
  return { size, alignment: size, fields: [], leaves: [{ path: "", type, offset: 0 }] };
}

const nest = ({ leaves }: Struct, name: string, offset: number): Leaf[] =>
  leaves.map((leaf) => ({
    path: leaf.path ? `${name}.${leaf.path}` : name,
    type: leaf.type,
    offset: offset + leaf.offset,
  }));

/** A class's stored fields in order: its properties, then its constructor's `public` parameters. */
export function fieldsOf(
  node: ts.ClassDeclaration,
): (ts.PropertyDeclaration | ts.ParameterDeclaration)[] {
  const parameters = node.members.find(ts.isConstructorDeclaration)?.parameters ?? [];
  return [
    ...node.members.filter(ts.isPropertyDeclaration),
    ...parameters.filter(({ modifiers }) => modifiers?.length),
  ];
}

export class Declarations {
  readonly classes = new Map<string, ts.ClassDeclaration>();
  readonly enums = new Map<string, ts.EnumDeclaration>();
  readonly functions = new Map<string, ts.FunctionDeclaration>();
  /** Top-level constants that are plain numbers. */
  readonly constants = new Map<string, number>();
  readonly #structs = new Map<string, Struct>();

  constructor(sources: Iterable<ts.SourceFile>) {
    for (const node of [...sources].flatMap((source) => [...source.statements])) {
      if (ts.isClassDeclaration(node)) {
        const name = node.name!.text;
        if (this.classes.has(name)) throw new Error(`Two kernel classes are named ${name}`);
        this.classes.set(name, node);
      } else if (ts.isEnumDeclaration(node)) this.enums.set(node.name.text, node);
      else if (ts.isFunctionDeclaration(node)) this.functions.set(node.name!.text, node);
      else if (ts.isVariableStatement(node)) {
        for (const { name, initializer } of node.declarationList.declarations) {
          const value = Number(initializer?.getText());
          if (!Number.isNaN(value)) this.constants.set(name.getText(), value);
        }
      }
    }
  }

  struct(name: string): Struct {
    const known = this.#structs.get(name);
    if (known) return known;
    const struct: Struct = { size: 0, alignment: 4, fields: [], leaves: [] };
    for (const declaration of fieldsOf(this.classes.get(name)!)) {
      const field = declaration.name.getText();
      const { layout, ...description } = this.#describe(declaration.type as ts.TypeReferenceNode);
      const offset = roundUp(struct.size, layout.alignment);
      struct.fields.push({ name: field, offset, ...description });
      struct.leaves.push(...nest(layout, field, offset));
      struct.size = offset + layout.size;
      struct.alignment = Math.max(struct.alignment, layout.alignment);
    }
    struct.size = roundUp(struct.size, struct.alignment);
    this.#structs.set(name, struct);
    return struct;
  }

  #describe(node: ts.TypeReferenceNode): Pick<Field, "type" | "kind"> & { layout: Struct } {
    const type = node.getText();
    const name = type.replace(/<.*/s, "");
    const [element, length] = node.typeArguments ?? [];
    if (name in SCALAR_SIZES) {
      return { type, kind: "scalar", layout: scalar(name as keyof typeof SCALAR_SIZES) };
    }
    if (this.enums.has(name)) return { type, kind: "scalar", layout: scalar("i32") };
    if (name === "Ref") return { type: element.getText(), kind: "scalar", layout: scalar("usize") };
    if (this.classes.has(name)) return { type, kind: "struct", layout: this.struct(name) };
    if (name !== "Inline") throw new Error(`A kernel field cannot have the type ${type}`);

    const item = this.#describe(element as ts.TypeReferenceNode).layout;
    const count = this.constants.get(length.getText().replace("typeof ", "")) ?? +length.getText();
    const leaves = Array.from({ length: count }, (_, i) => nest(item, `${i}`, i * item.size));
    const layout = { ...item, size: count * item.size, leaves: leaves.flat() };
    return { type: `Span<${element.getText()}>`, kind: "array", layout };
  }
}
