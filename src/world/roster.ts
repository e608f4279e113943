import { didYouMean, InputError, quote } from "../schema/index.ts";

export interface Named {
  readonly name: string;
  readonly index: number;
}

/** A roster as it was at one moment. It never changes, so checkpoints share it. */
export interface RosterMark<Member> {
  readonly slots: readonly (Member | undefined)[];
  readonly namesMade: number;
}

/**
 * The handles of a world's bodies or joints, by index and by name. A handle is good exactly while
 * it is the one at its index, so it goes stale on removal and is good again after a rewind.
 */
export class Roster<Member extends Named> {
  readonly #noun: string;
  #slots: (Member | undefined)[] = [];
  #byName = new Map<string, Member>();
  #namesMade = 0;
  #members: readonly Member[] | undefined;
  #mark: RosterMark<Member> | undefined;

  constructor(noun: string) {
    this.#noun = noun;
  }

  /** The same array until one comes or goes. */
  get members(): readonly Member[] {
    return (this.#members ??= this.#slots.filter((member) => member !== undefined));
  }

  at(index: number): Member | undefined {
    return this.#slots[index];
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  holds(member: Member): boolean {
    return this.#slots[member.index] === member;
  }

  find(name: string, path: readonly (string | number)[] = []): Member {
    const member = this.#byName.get(name);
    if (member) return member;
    const hint = didYouMean(String(name), this.#byName.keys());
    throw new InputError(path, `no ${this.#noun} is named ${quote(String(name))}.${hint}`);
  }

  /** Refuses a name that is in use. */
  checkFree(name: string | undefined): void {
    if (name === undefined || !this.has(name)) return;
    throw new InputError(["name"], `a ${this.#noun} is already named ${quote(name)}.`);
  }

  /** A name that is neither in use nor `reserved`. */
  makeName(reserved?: ReadonlySet<string | undefined>): string {
    for (;;) {
      const name = `${this.#noun}${this.#namesMade++}`;
      if (!this.has(name) && !reserved?.has(name)) return name;
    }
  }

  add(member: Member): void {
    this.#slots[member.index] = member;
    this.#byName.set(member.name, member);
    this.#members = this.#mark = undefined;
  }

  remove(member: Member): void {
    this.#slots[member.index] = undefined;
    this.#byName.delete(member.name);
    this.#members = this.#mark = undefined;
  }

  mark(): RosterMark<Member> {
    return (this.#mark ??= { slots: [...this.#slots], namesMade: this.#namesMade });
  }

  rewind(mark: RosterMark<Member>): void {
    if (mark === this.#mark) return;
    this.#slots = [...mark.slots];
    this.#namesMade = mark.namesMade;
    this.#mark = mark;
    this.#members = undefined;
    this.#byName = new Map(this.members.map((member) => [member.name, member]));
  }
}
