import type { Comment } from "./comments.ts";
import { likenessOf } from "./likeness.ts";
import type { Member, Piece, Term } from "./terms.ts";

export interface Line {
  readonly text: string;
  readonly comment: Comment;
}

/** A type that has no name of its own and is too long to stand where it is used. */
export interface Part {
  /** The path to its first use, such as `JointDefinition(hinge).motor`. */
  readonly name: string;
  /** A union's. An object has lines. */
  readonly choices: string | undefined;
  readonly lines: readonly Line[];
}

const MOST_INLINE_MEMBERS = 4;
const MOST_INLINE_CHOICES = 8;

const isTerm = (piece: Piece): piece is Term => typeof piece !== "string";

function isInline({ kind, pieces, members }: Term): boolean {
  if (kind === "union") {
    const long = pieces.filter(isTerm).filter((choice) => !isInline(choice));
    return pieces.length <= MOST_INLINE_CHOICES && long.length < 2;
  }
  return members.length <= MOST_INLINE_MEMBERS && members.every(({ comment }) => !comment.text);
}

/** What tells one object of a union from the others: its `type`, or a key that they lack. */
function tagOf(choice: Term, union: Term): string {
  const others = union.pieces.filter(isTerm).filter((it) => it !== choice && it.kind === "object");
  if (choice.kind !== "object" || others.length === 0) return "";
  const value = choice.members.find(({ name }) => name === "type")?.pieces[1];
  const [word] = value && isTerm(value) ? value.pieces : [];
  if (typeof word === "string" && word.startsWith('"')) return `(${word.slice(1, -1)})`;
  const cost = ({ name, pieces }: Member): number =>
    others.filter(({ members }) => members.some((member) => member.name === name)).length +
    (String(pieces[0]).includes("?") ? 0.5 : 0);
  return `(${choice.members.toSorted((a, b) => cost(a) - cost(b))[0]?.name ?? ""})`;
}

/** Writes terms out, each long one once, in an order that does not depend on the checker's. */
export class Printer {
  readonly #likeness: Map<Term, number>;
  readonly #names = new Map<number | undefined, string>();
  readonly #taken = new Set<string>();
  #parts: Part[] = [];

  constructor(roots: readonly Term[]) {
    this.#likeness = likenessOf(roots);
  }

  /** From now on, whatever is like `term` is called `name`. */
  name(term: Term, name: string): void {
    const likeness = this.#likeness.get(term);
    if (!this.#names.has(likeness)) this.#names.set(likeness, name);
    this.#taken.add(name);
  }

  /** The parts that were named since this was last called. */
  takeParts(): Part[] {
    return this.#parts.splice(0).sort((a, b) => a.name.localeCompare(b.name, "en"));
  }

  lines(members: readonly Member[], path: string): Line[] {
    return members.map(({ name, pieces, comment }) => ({
      text: this.row(pieces, name ? `${path}.${name}` : path),
      comment,
    }));
  }

  row(pieces: readonly Piece[], path: string): string {
    const texts = pieces.map((piece, index) => {
      if (!isTerm(piece)) return piece;
      const text = this.#use(piece, path);
      const isLoose =
        piece.kind === "union"
          ? text.includes(" | ")
          : piece.kind === "function" || /^readonly |^\w+ & /.test(text);
      return pieces[index + 1] === "[]" && isLoose ? `(${text})` : text;
    });
    return texts.join("");
  }

  /** A term in full, even if it has a name. */
  spell(term: Term, path: string): string {
    if (term.kind === "object") {
      const texts = this.lines(term.members, path).map(({ text }) => text);
      return texts.length === 0 ? "{}" : `{ ${texts.join("; ")} }`;
    }
    if (term.kind !== "union") return this.row(term.pieces, path);
    const choices = term.pieces
      .filter(isTerm)
      .map((choice) => ({ choice, tag: tagOf(choice, term) }))
      .sort((a, b) => a.tag.localeCompare(b.tag, "en"))
      .map(({ choice, tag }) => {
        const text = this.#use(choice, path.replace(/'+$/, "") + tag);
        return choice.kind === "function" ? `(${text})` : text;
      });
    return [...new Set(choices.sort()), ...term.pieces.filter((it) => !isTerm(it))].join(" | ");
  }

  #use(term: Term, path: string): string {
    const known = this.#names.get(this.#likeness.get(term));
    if (known !== undefined) return known;
    if (isInline(term)) return this.spell(term, path);
    let name = /^\w+$/.test(path) ? `${path}(${term.kind})` : path;
    while (this.#taken.has(name)) name += "'";
    this.name(term, name);
    const choices = term.kind === "union" ? this.spell(term, name) : undefined;
    const lines = this.lines(term.members, name);
    this.#parts.push({ name, choices, lines });
    return name;
  }
}
