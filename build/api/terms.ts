import ts from "typescript";
import { commentOf, isPublic, type Comment } from "./comments.ts";
import { isOurs } from "./entries.ts";

export type Piece = string | Term;

export interface Member {
  readonly name: string;
  readonly pieces: readonly Piece[];
  readonly comment: Comment;
}

/** A type as users meet it. Terms make a graph, which has cycles where a type holds itself. */
export interface Term {
  kind: "text" | "function" | "union" | "object";
  /** A union's are its choices. The others' are read in a row. */
  pieces: readonly Piece[];
  members: readonly Member[];
}

const NO_COMMENT: Comment = { text: "", examples: [] };
const NAMED = ts.SymbolFlags.Class | ts.SymbolFlags.Interface;

const term = (kind: Term["kind"], pieces: readonly Piece[]): Term => ({
  kind,
  pieces,
  members: [],
});
const between = (lists: Piece[][], gap: string): Piece[] =>
  lists.flatMap((list, index) => (index > 0 ? [gap, ...list] : list));
const isUndefined = ({ flags }: ts.Type): boolean => (flags & ts.TypeFlags.Undefined) !== 0;

/** A parameter that is taken apart has no name, so it gets the last word of its type's. */
const nameFor = (type: ts.TypeNode | undefined): string =>
  (/[A-Z][a-z\d]*$/.exec(type?.getText() ?? "")?.[0] ?? "options").toLowerCase();

/** Turns the checker's types into terms, spelling out all that has no exported name. */
export class Terms {
  /** Classes and interfaces that a public type names, but no entry exports. */
  readonly unexported = new Set<ts.Symbol>();
  readonly #checker: ts.TypeChecker;
  readonly #exported: ReadonlyMap<ts.Symbol, string>;
  readonly #known = new Map<ts.Type, Term>();

  constructor(checker: ts.TypeChecker, exported: ReadonlyMap<ts.Symbol, string>) {
    this.#checker = checker;
    this.#exported = exported;
    for (const [symbol, name] of exported) {
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      if (checker.isTupleType(type)) this.#known.set(type, term("text", [name]));
    }
  }

  of(type: ts.Type): Term {
    let known = this.#known.get(type);
    if (known) return known;
    this.#known.set(type, (known = term("text", [])));
    const alias = type.aliasSymbol && this.#exported.get(type.aliasSymbol);
    return Object.assign(
      known,
      alias ? this.#named(alias, type.aliasTypeArguments) : this.spelt(type),
    );
  }

  /** What a type stands for, past its own alias. */
  spelt(type: ts.Type): Term {
    const checker = this.#checker;
    // The checker multiplies `(A | B) & C` out, and keeps what was written as the origin.
    const { origin } = type as { origin?: ts.Type };
    if (origin?.isIntersection()) return this.spelt(origin);
    if (type.isUnion()) return this.#union(type.types);
    if (type.isIntersection()) {
      const isPlain = (part: ts.Type): boolean =>
        (part.flags & ts.TypeFlags.Object) !== 0 &&
        !checker.isArrayLikeType(part) &&
        (!(part.symbol?.flags & NAMED) || isOurs(part.symbol));
      if (type.types.every(isPlain)) return this.object(type);
      return term(
        "text",
        between(
          type.types.map((part) => [this.of(part)]),
          " & ",
        ),
      );
    }
    if (!(type.flags & ts.TypeFlags.Object)) return this.#plain(type);
    if (checker.isArrayType(type) || checker.isTupleType(type))
      return this.#list(type as ts.TypeReference);
    if (type.symbol?.flags & NAMED) {
      if (isOurs(type.symbol) && !this.#exported.has(type.symbol)) {
        this.unexported.add(type.symbol);
        return this.object(type);
      }
      const { target } = type as ts.TypeReference;
      const given = target ? checker.getTypeArguments(type as ts.TypeReference) : [];
      const name = this.#exported.get(type.symbol) ?? type.symbol.name;
      const parameters = target?.typeParameters ?? [];
      const last = parameters.findLastIndex((it, index) => it.getDefault() !== given[index]);
      return this.#named(name, given.slice(0, last + 1));
    }
    const [wrapped] = type.aliasSymbol?.name === "Readonly" ? type.aliasTypeArguments! : [];
    if (wrapped?.symbol && wrapped.symbol.flags & NAMED && !isOurs(wrapped.symbol))
      return this.#named("Readonly", [wrapped]);
    const [item, { length: keys }] = [type.getNumberIndexType(), type.getProperties()];
    if (item && keys === 1 && type.getProperty("length")) return this.#named("ArrayLike", [item]);
    const calls = type.getCallSignatures();
    if (calls.length === 1 && type.getProperties().length === 0)
      return term("function", this.signature(calls[0], " => "));
    const object = this.object(type);
    const isOpen = object.members.length === 0 && type.aliasSymbol && !isOurs(type.aliasSymbol);
    return isOpen ? this.#named(type.aliasSymbol!.name, type.aliasTypeArguments) : object;
  }

  object(type: ts.Type, wanted: (property: ts.Symbol) => boolean = () => true): Term {
    const checker = this.#checker;
    const calls = type.getCallSignatures().map((call) => this.call("", call));
    const indices = checker.getIndexInfosOfType(type).map(({ keyType, type }) => ({
      name: "",
      pieces: ["[key: ", this.of(keyType), "]: ", this.of(type)],
      comment: NO_COMMENT,
    }));
    const properties = checker
      .getPropertiesOfType(type)
      .filter((property) => wanted(property) && (property.declarations?.every(isPublic) ?? true))
      .map((property) => ({ property, name: checker.symbolToString(property) }))
      .sort((a, b) => a.name.localeCompare(b.name, "en"))
      .flatMap(({ property, name }) => this.members(name, property));
    return { kind: "object", pieces: [], members: [...calls, ...indices, ...properties] };
  }

  /** A property, or a method's overloads. */
  members(name: string, symbol: ts.Symbol): Member[] {
    const checker = this.#checker;
    const type = checker.getTypeOfSymbol(symbol);
    const isOptional = (symbol.flags & ts.SymbolFlags.Optional) !== 0;
    const label = isOptional ? `${name}?` : name;
    if (symbol.flags & (ts.SymbolFlags.Method | ts.SymbolFlags.Function)) {
      const calls = checker.getNonNullableType(type).getCallSignatures();
      return calls.map((call) => ({ ...this.call(label, call), name }));
    }
    const node = symbol.valueDeclaration;
    const isReadonly =
      symbol.flags & ts.SymbolFlags.Accessor
        ? !(symbol.flags & ts.SymbolFlags.SetAccessor)
        : node && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Readonly;
    const pieces = [`${isReadonly ? "readonly " : ""}${label}: `, this.#value(type, isOptional)];
    const setter = symbol.declarations?.find(ts.isSetAccessor);
    const written = setter && checker.getTypeAtLocation(setter.parameters[0]);
    if (written && written !== type) pieces.push(", set as ", this.of(written));
    return [{ name, pieces, comment: commentOf(checker, symbol) }];
  }

  call(name: string, signature: ts.Signature): Member {
    const pieces = [name, ...this.signature(signature, ": ")];
    return { name, pieces, comment: commentOf(this.#checker, signature) };
  }

  signature(signature: ts.Signature, arrow: string): Piece[] {
    const parameters = signature.parameters.map((parameter) => {
      const node = parameter.valueDeclaration as ts.ParameterDeclaration;
      const isOptional = this.#checker.isOptionalParameter(node);
      const type = this.#checker.getTypeOfSymbol(parameter);
      const name = ts.isIdentifier(node.name) ? node.name.text : nameFor(node.type);
      const label = `${node.dotDotDotToken ? "..." : ""}${name}${isOptional ? "?" : ""}: `;
      return [label, this.#value(type, isOptional)];
    });
    const list = ["(", ...between(parameters, ", "), ")"];
    if (signature.declaration && ts.isConstructorDeclaration(signature.declaration)) return list;
    const result = this.of(signature.getReturnType());
    return [...this.generics(signature.typeParameters), ...list, arrow, result];
  }

  generics(parameters: readonly ts.TypeParameter[] = []): Piece[] {
    const after = (word: string, type: ts.Type | undefined): Piece[] =>
      type ? [word, this.of(type)] : [];
    const each = parameters.map((parameter) => [
      parameter.symbol.name,
      ...after(" extends ", parameter.getConstraint()),
      ...after(" = ", parameter.getDefault()),
    ]);
    return each.length > 0 ? ["<", ...between(each, ", "), ">"] : [];
  }

  /** The "?" says that it may be undefined. */
  #value(type: ts.Type, isOptional: boolean): Term {
    if (!isOptional || !type.isUnion()) return this.of(type);
    return this.#union(type.types.filter((choice) => !isUndefined(choice)));
  }

  #named(name: string, given: readonly ts.Type[] = []): Term {
    const list = between(
      given.map((type) => [this.of(type)]),
      ", ",
    );
    return term("text", list.length === 0 ? [name] : [name, "<", ...list, ">"]);
  }

  /** One that depends on a type argument is given as all that it can be, or its keys would hide. */
  #plain(type: ts.Type): Term {
    const table = (type as ts.IndexedAccessType).objectType;
    const isOpen =
      type.flags & ts.TypeFlags.Conditional || (table && !this.#exported.has(table.symbol));
    const widest = isOpen && this.#checker.getBaseConstraintOfType(type);
    return widest ? this.spelt(widest) : term("text", [this.#checker.typeToString(type)]);
  }

  #union(types: readonly ts.Type[]): Term {
    const defined = types.filter((type) => !isUndefined(type));
    // Kept apart, so that the rest can be known by its name.
    if (defined.length < types.length) return term("union", [this.#union(defined), "undefined"]);
    const truths = types.filter(({ flags }) => flags & ts.TypeFlags.BooleanLiteral);
    const others = truths.length === 2 ? types.filter((type) => !truths.includes(type)) : types;
    const choices = others.map((type) => this.of(type));
    if (truths.length === 2) choices.push(term("text", ["boolean"]));
    return choices.length === 1 ? choices[0] : term("union", choices);
  }

  #list(type: ts.TypeReference): Term {
    const items = this.#checker.getTypeArguments(type);
    if (this.#checker.isArrayType(type)) {
      const prefix = type.symbol.name === "ReadonlyArray" ? "readonly " : "";
      return term("text", [prefix, this.of(items[0]), "[]"]);
    }
    const { readonly, elementFlags } = type.target as ts.TupleType;
    const each = elementFlags.map((flags, index): Piece[] => {
      const item = this.#value(items[index], flags === ts.ElementFlags.Optional);
      if (flags & ts.ElementFlags.Variable) return ["...", item, "[]"];
      return flags & ts.ElementFlags.Optional ? [item, "?"] : [item];
    });
    return term("text", [readonly ? "readonly [" : "[", ...between(each, ", "), "]"]);
  }
}
