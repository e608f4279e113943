/** Two runs that should be the same were not, once `step` steps had been taken. */
export interface Desync {
  readonly step: number;
  readonly local: string;
  readonly remote: string;
}

/** How many steps back a peer's hash can still be compared. */
const HISTORY = 4096;

/** Compares the hashes of confirmed steps with those of peers, whichever come first. */
export class HashLog {
  /** The earliest that has been found. */
  desync: Desync | undefined;
  latest: { readonly step: number; readonly hash: string };
  readonly #local = new Map<number, string>();
  readonly #waiting = new Map<number, Set<string>>();

  constructor(step: number, hash: string) {
    this.latest = { step, hash };
    this.#local.set(step, hash);
  }

  /** Takes the hash of the step after the latest. */
  confirm(hash: string): void {
    const step = this.latest.step + 1;
    this.latest = { step, hash };
    this.#local.set(step, hash);
    this.#local.delete(step - HISTORY);
    for (const remote of this.#waiting.get(step) ?? []) this.compare(step, remote);
    this.#waiting.delete(step);
  }

  compare(step: number, remote: string): void {
    if (step > this.latest.step) {
      this.#waiting.set(step, (this.#waiting.get(step) ?? new Set<string>()).add(remote));
      return;
    }
    const local = this.#local.get(step);
    if (local === undefined || local === remote) return;
    if (!this.desync || step < this.desync.step) this.desync = { step, local, remote };
  }
}
