import { InputError, type Path } from "../schema/index.ts";
import { MAX_NAME_LENGTH } from "../schema/limits.ts";
import type { BodyEntry } from "./format/body.ts";

type Named = Pick<BodyEntry, "name" | "repeat">;

/** Names the copies of a repeat `name_0`, `name_1`..., and nameless bodies after their shape or kind. */
export class Namer {
  readonly #written = new Set<string | undefined>();
  readonly #repeated = new Set<string | undefined>();
  readonly #counts = new Map<string, number>();

  /** @param entries All of the scene's, so that no generated name is one that the user chose. */
  constructor(entries: readonly Named[]) {
    for (const { name, repeat } of entries) {
      this.#written.add(name);
      if (repeat) this.#repeated.add(name);
    }
  }

  nameOf({ name, repeat }: Named, stem: string, copy: number, path: Path): string {
    if (name === undefined) return this.generate(stem);
    const full = repeat ? `${name}_${copy}` : name;
    if (full.length <= MAX_NAME_LENGTH) return full;
    const reason = `with a copy's number, it passes ${MAX_NAME_LENGTH} characters.`;
    throw new InputError([...path, "name"], reason);
  }

  generate(stem: string): string {
    while (this.#repeated.has(stem)) stem += "_";
    let count = this.#counts.get(stem) ?? 0;
    while (this.#written.has(`${stem}_${count}`)) count++;
    this.#counts.set(stem, count + 1);
    return `${stem}_${count}`;
  }
}
