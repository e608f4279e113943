import ts from "typescript";
import { commentOf, isPublic, leadingComment, type Comment } from "./comments.ts";
import { exportsOf, isOurs, openEntries, type Export } from "./entries.ts";
import { reachOf } from "./likeness.ts";
import { Printer, type Line, type Part } from "./printer.ts";
import { Terms, type Member, type Piece, type Term } from "./terms.ts";

export interface Item {
  readonly name: string;
  /** Its declaration, less the members. A function has one for each overload. */
  readonly heads: readonly Line[];
  readonly lines: readonly Line[];
  readonly parts: readonly Part[];
}

export interface Section {
  /** As users import it. */
  readonly name: string;
  readonly comment: Comment;
  readonly items: readonly Item[];
}

export interface Surface {
  readonly sections: readonly Section[];
  /** Classes and interfaces that a public type names, but no entry exports. */
  readonly unexported: readonly string[];
}

interface Draft {
  readonly name: string;
  readonly heads: readonly Member[];
  /** Its members, or what follows the "=" of a type. */
  readonly body?: Term;
}

/** What every entry exports, read from the source. */
export function readSurface(): Surface {
  const { checker, entries } = openEntries();
  const homes = new Map<ts.Symbol, string>();
  const names = new Map<ts.Symbol, string>();
  for (const entry of entries.toReversed()) {
    for (const { symbol, name } of entry.exports) {
      homes.set(symbol, entry.name);
      names.set(symbol, name);
    }
  }
  const terms = new Terms(checker, names);
  const objectOf = (members: Member[]): Term => ({ kind: "object", pieces: [], members });

  /** What a public base gives is listed there. A base that has no public name is merged in. */
  function draftClass({ name, symbol, isValue }: Export): [head: Piece[], body: Term] {
    const type = checker.getDeclaredTypeOfSymbol(symbol) as ts.InterfaceType;
    const publicBases = (of: ts.Type): ts.Type[] =>
      (((of as ts.TypeReference).target ?? of).getBaseTypes() ?? []).flatMap((base) => {
        const isNamed = base.symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
        return isNamed && (names.has(base.symbol) || !isOurs(base.symbol))
          ? [base]
          : publicBases(base);
      });
    const bases = publicBases(type);
    const isOwn = ({ name, declarations }: ts.Symbol): boolean =>
      !bases.some((base) => base.getProperty(name)?.declarations?.[0] === declarations?.[0]);
    const members = [...terms.object(type, isOwn).members];
    if (isValue) {
      const statics = checker.getTypeOfSymbol(symbol);
      const makers = statics
        .getConstructSignatures()
        .filter(({ declaration }) => !declaration || isPublic(declaration));
      const own = terms.object(statics, (it) => it.name !== "prototype" && isOurs(it)).members;
      members.unshift(
        ...makers.map((maker) => terms.call("constructor", maker)),
        ...own.map((member) => ({ ...member, pieces: ["static ", ...member.pieces] })),
      );
    }
    const head = [
      `${isValue ? "class" : "interface"} ${name}`,
      ...terms.generics(type.typeParameters),
      ...bases.flatMap((base, index) => [index === 0 ? " extends " : ", ", terms.of(base)]),
    ];
    return [head, objectOf(members)];
  }

  function draft(exported: Export, entry: string): Draft {
    const { name, symbol, alias } = exported;
    const headed = (pieces: Piece[], comment = commentOf(checker, symbol)): Draft => ({
      name,
      heads: [{ name: "", pieces, comment }],
    });
    if (homes.get(symbol) !== entry)
      return headed([`export { ${name} } from "${homes.get(symbol)}"`]);
    if (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) {
      const [head, body] = draftClass(exported);
      return { ...headed(head), body };
    }
    if (symbol.flags & ts.SymbolFlags.TypeAlias) {
      const body = terms.spelt(checker.getDeclaredTypeOfSymbol(symbol));
      const { typeParameters } = symbol.declarations![0] as ts.TypeAliasDeclaration;
      const generics = terms.generics(typeParameters?.map((it) => checker.getTypeAtLocation(it)));
      return { ...headed([`type ${name}`, ...generics]), body };
    }
    if (symbol.flags & ts.SymbolFlags.Module) {
      const values = exportsOf(checker, symbol).filter(({ isValue }) => isValue);
      const body = objectOf(values.flatMap(({ name, symbol }) => terms.members(name, symbol)));
      return {
        ...headed([`namespace ${name}`], leadingComment(alias.declarations![0].parent)),
        body,
      };
    }
    if (symbol.flags & ts.SymbolFlags.Variable)
      return { ...headed([`const ${name}`]), body: terms.spelt(checker.getTypeOfSymbol(symbol)) };
    const heads = terms.members(name, symbol);
    return {
      name,
      heads: heads.map((it) => ({ ...it, name: "", pieces: ["function ", ...it.pieces] })),
    };
  }

  const drafts = entries.map(({ name, exports }) => exports.map((it) => draft(it, name)));
  const all = drafts.flat();
  const rootsOf = ({ heads, body }: Draft): Term[] => [
    objectOf([...heads]),
    ...(body ? [body] : []),
  ];
  const printer = new Printer(all.flatMap(rootsOf));
  for (const { name, heads, body } of all) {
    const isPlainType = heads[0].pieces.length === 1 && heads[0].pieces[0] === `type ${name}`;
    const isDistinct = body?.kind === "union" || body?.members.some((member) => member.name);
    if (isPlainType && body && isDistinct) printer.name(body, name);
  }

  function print({ name, heads, body }: Draft): Item {
    const rest = body && body.kind !== "object" ? ` = ${printer.spell(body, name)}` : "";
    return {
      name,
      heads: printer.lines(heads, name).map((head) => ({ ...head, text: head.text + rest })),
      lines: printer.lines(body?.members ?? [], name),
      parts: printer.takeParts(),
    };
  }

  // A shared part is named after the first export to use it: the smallest, in the earliest entry.
  const bySize = (ofEntry: readonly Draft[]): Draft[] =>
    ofEntry
      .map((it) => ({ it, size: reachOf(rootsOf(it)).size }))
      .sort((a, b) => a.size - b.size)
      .map(({ it }) => it);
  const items = new Map(drafts.flatMap(bySize).map((it) => [it, print(it)]));
  return {
    sections: entries.map(({ name, source }, index) => ({
      name,
      comment: leadingComment(source),
      items: drafts[index].map((it) => items.get(it)!),
    })),
    unexported: [...terms.unexported].map(
      ({ name, declarations }) => `${name} in ${declarations![0].getSourceFile().fileName}`,
    ),
  };
}
