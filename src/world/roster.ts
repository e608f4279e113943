import { didYouMean, InputError, type Path, quote } from "../schema/index.ts";

export interface Named {
  readonly name: string;
  readonly index: number;
}

/** A handle, and what JavaScript knows of its thing. An entry is replaced, never changed. */
export interface Entry<Member, Data> {
  readonly member: Member;
  readonly data: Data;
}

/** A roster as it was at one moment. It never changes, so checkpoints share it. */
export interface RosterMark<Member, Data> {
  readonly entries: readonly (Entry<Member, Data> | undefined)[];
  readonly namesMade: number;
}

/**
 * A world's bodies, soft bodies, joints or fields, by index and by name. A handle is good exactly
 * while it is the one at its index, so it goes stale on removal and is good again after a rewind.
 */
export class Roster<Member extends Named, Data> {
  readonly #noun: string;
  readonly #stem: string;
  #entries: (Entry<Member, Data> | undefined)[] = [];
  #byName = new Map<string, Member>();
  #namesMade = 0;
  #members: readonly Member[] | undefined;
  #mark: RosterMark<Member, Data> | undefined;
  #rival: Roster<Named, unknown> | undefined;

  /** `stem` starts the names that it makes. */
  constructor(noun: string, stem = noun) {
    this.#noun = noun;
    this.#stem = stem;
  }

  /** Neither then takes a name that the other has. */
  shareNamesWith(other: Roster<Named, unknown>): void {
    [this.#rival, other.#rival] = [other, this];
  }

  /** The same array until one comes or goes. */
  get members(): readonly Member[] {
    return (this.#members ??= this.#entries.flatMap((entry) => (entry ? [entry.member] : [])));
  }

  /** The first index that is free. */
  get freeIndex(): number {
    const gap = this.#entries.findIndex((entry) => !entry);
    return gap < 0 ? this.#entries.length : gap;
  }

  at(index: number): Member {
    return this.#entries[index]!.member;
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  holds(member: Member): boolean {
    return this.#entries[member.index]?.member === member;
  }

  /** Refuses a stale handle. */
  dataOf(member: Member): Data {
    const entry = this.#entries[member.index];
    if (entry?.member === member) return entry.data;
    const reason = `the ${this.#noun} ${quote(member.name)} is not in this world: was it removed?`;
    throw new InputError([], reason);
  }

  find(name: string, path: Path = []): Member {
    const member = this.#byName.get(name);
    if (member) return member;
    const hint = didYouMean(String(name), this.#byName.keys());
    throw new InputError(path, `no ${this.#noun} is named ${quote(String(name))}.${hint}`);
  }

  /** Refuses a name that is in use. */
  checkFree(name: string | undefined): void {
    const owner = [this, this.#rival].find((roster) => name !== undefined && roster?.has(name));
    if (owner) throw new InputError(["name"], `a ${owner.#noun} is already named ${quote(name!)}.`);
  }

  /** A name that is neither in use nor `reserved`. */
  makeName(reserved?: ReadonlySet<string | undefined>): string {
    for (;;) {
      const name = `${this.#stem}${this.#namesMade++}`;
      if (!this.has(name) && !this.#rival?.has(name) && !reserved?.has(name)) return name;
    }
  }

  /** Adds a member, or gives one new data. */
  set(member: Member, data: Data): void {
    if (!this.holds(member)) this.#members = undefined;
    this.#entries[member.index] = { member, data };
    this.#byName.set(member.name, member);
    this.#mark = undefined;
  }

  /** Has `members` give a new array, to tell its readers that a member looks different. */
  touch(): void {
    this.#members = undefined;
  }

  remove(member: Member): void {
    this.#entries[member.index] = undefined;
    this.#byName.delete(member.name);
    this.#members = this.#mark = undefined;
  }

  mark(): RosterMark<Member, Data> {
    return (this.#mark ??= { entries: [...this.#entries], namesMade: this.#namesMade });
  }

  /** Whether nothing has changed since the mark. */
  isAt(mark: RosterMark<Member, Data>): boolean {
    return mark === this.#mark;
  }

  rewind(mark: RosterMark<Member, Data>): void {
    if (this.isAt(mark)) return;
    this.#entries = [...mark.entries];
    // A snapshot may have had the same thing at another index.
    mark.entries.forEach((entry, index) => {
      if (entry && entry.member.index !== index) Object.assign(entry.member, { index });
    });
    this.#namesMade = mark.namesMade;
    this.#mark = mark;
    this.#members = undefined;
    this.#byName = new Map(this.members.map((member) => [member.name, member]));
  }
}
