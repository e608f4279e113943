import { didYouMean, formatPath, InputError, quote, type Path } from "../../schema/index.ts";

interface Listing<Member> {
  readonly member: Member;
  readonly path: Path;
  removedAt?: number;
}

/** The joints or the fields that are present as a timeline is read in order. */
export class Register<Member> {
  readonly #noun: string;
  readonly #arrivals: ReadonlyMap<string | undefined, number>;
  readonly #endOf: (member: Member) => number | undefined;
  readonly #listings = new Map<string, Listing<Member>>();

  /**
   * @param arrivals The time at which the timeline adds each name.
   * @param endOf When a member went with something else, if it has.
   */
  constructor(
    noun: string,
    arrivals: ReadonlyMap<string | undefined, number>,
    endOf: (member: Member) => number | undefined = () => undefined,
  ) {
    this.#noun = noun;
    this.#arrivals = arrivals;
    this.#endOf = endOf;
  }

  add(name: string, member: Member, path: Path): void {
    const earlier = this.#listings.get(name);
    if (earlier && this.#goneAt(earlier) === undefined) {
      const reason = `${formatPath(earlier.path)} already uses the name ${quote(name)}. Names must be unique.`;
      throw new InputError([...path, "name"], reason);
    }
    this.#listings.set(name, { member, path });
  }

  find(name: string, path: Path): Member {
    return this.#open(name, path).member;
  }

  remove(name: string, time: number, path: Path): void {
    this.#open(name, path).removedAt = time;
  }

  #goneAt({ member, removedAt }: Listing<Member>): number | undefined {
    return removedAt ?? this.#endOf(member);
  }

  #open(name: string, path: Path): Listing<Member> {
    const listing = this.#listings.get(name);
    const end = listing && this.#goneAt(listing);
    if (listing && end === undefined) return listing;
    if (listing)
      throw new InputError(path, `${quote(name)} is gone by then: it is removed at ${end} s.`);
    const arrival = this.#arrivals.get(name);
    const reason =
      arrival === undefined
        ? `no ${this.#noun} is named ${quote(name)}.${didYouMean(name, this.#listings.keys())}`
        : `${quote(name)} is not there yet: it is added later, at ${arrival} s.`;
    throw new InputError(path, reason);
  }
}
