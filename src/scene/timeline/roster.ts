import { didYouMean, formatPath, InputError, quote, type Path } from "../../schema/index.ts";

interface Listing<Actor> {
  readonly actors: readonly Actor[];
  readonly path: Path;
}

/** Who is present as a timeline is read in order, so that a wrong name is found before playing. */
export class Roster<Actor extends { readonly definition: { readonly name: string } }> {
  /** Each body under its name, and those of a repeat or a rig under its name too. */
  readonly #listings = new Map<string, Listing<Actor>>();
  readonly #removedAt = new Map<Actor, number>();
  readonly #arrivals: ReadonlyMap<string | undefined, number>;

  /** @param arrivals The time at which the timeline adds each name. */
  constructor(arrivals: ReadonlyMap<string | undefined, number>) {
    this.#arrivals = arrivals;
  }

  /** @param group The name of the repeat or the rig that made them, if there is one. */
  add(actors: readonly Actor[], group: string | undefined, path: Path): void {
    if (group !== undefined) this.#list(group, { actors, path });
    for (const actor of actors) this.#list(actor.definition.name, { actors: [actor], path });
  }

  remove(actors: readonly Actor[], time: number): void {
    for (const actor of actors) this.#removedAt.set(actor, time);
  }

  removedAt(actor: Actor): number | undefined {
    return this.#removedAt.get(actor);
  }

  /** The entry that gives `name` to a body, a repeat or a rig, at any time. */
  userOf(name: string): Path | undefined {
    return this.#listings.get(name)?.path;
  }

  /** The bodies present that `name` stands for. */
  find(name: string, path: Path): readonly Actor[] {
    const listing = this.#listings.get(name);
    const present = this.#presentOf(listing);
    if (present.length > 0) return present;
    throw new InputError(path, this.#explainAbsence(name, listing));
  }

  #presentOf(listing: Listing<Actor> | undefined): readonly Actor[] {
    const actors = listing?.actors ?? [];
    const isPresent = (actor: Actor): boolean => !this.#removedAt.has(actor);
    // Sharing the list keeps many events on a large repeat from taking memory for each.
    return actors.every(isPresent) ? actors : actors.filter(isPresent);
  }

  #list(name: string, listing: Listing<Actor>): void {
    const earlier = this.#listings.get(name);
    if (earlier && this.#presentOf(earlier).length > 0) {
      const reason = `${formatPath(earlier.path)} already uses the name ${quote(name)}. Names must be unique.`;
      throw new InputError([...listing.path, "name"], reason);
    }
    this.#listings.set(name, listing);
  }

  #explainAbsence(name: string, listing: Listing<Actor> | undefined): string {
    if (listing)
      return `${quote(name)} is gone by then: it is removed at ${this.#removedAt.get(listing.actors[0])} s.`;
    const group = name.replace(/_\d+$/, "");
    const copies = this.#listings.get(group)?.actors;
    if (copies && copies[0].definition.name === `${group}_0`) {
      const [first, last] = [0, copies.length - 1].map((i) => quote(copies[i].definition.name));
      return `no body is named ${quote(name)}. The copies run from ${first} to ${last}.`;
    }
    const arrival = [name, group, name.replace(/\.\w+$/, "")]
      .map((each) => this.#arrivals.get(each))
      .find((time) => time !== undefined);
    if (arrival !== undefined) {
      return `${quote(name)} is not there yet: it is added later, at ${arrival} s.`;
    }
    return `no body is named ${quote(name)}.${didYouMean(name, this.#listings.keys())}`;
  }
}
