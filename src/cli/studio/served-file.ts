import { setTimeout } from "node:timers/promises";
import { kindOf } from "./file-kind.ts";
import type { Pages } from "./pages.ts";
import { readPlainFile, readRevision, type Revision, stampOf } from "./revision.ts";
import type { ServedState } from "../../schema/served-state.ts";

/**
 * Looking at a few files often is cheap, and sees what the system's notices miss: a save by rename,
 * a folder that is replaced or not yet made, a link that is pointed elsewhere, a network drive.
 */
const LOOK_MILLISECONDS = 60;
/** An editor may remove or empty a file before it writes it. */
const LOOKS_BEFORE_GONE = 12;

type Listener = (state: ServedState) => void;

/** The file that the user named and its assets, as they are now. */
export class ServedFile {
  readonly #file: string;
  readonly #listeners = new Set<Listener>();
  #revision: Revision;
  #isClosed = false;

  private constructor(file: string, revision: Revision) {
    this.#file = file;
    this.#revision = revision;
  }

  /** Refuses a file that cannot be read. Faults within it are for the page to show. */
  static async open(file: string): Promise<ServedFile> {
    await readPlainFile(file);
    return new ServedFile(file, await readRevision(file, await kindOf(file)));
  }

  get pages(): Pages {
    return this.#revision.pages;
  }

  /** Tells the state now and after each change, until the result is called. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    listener(this.#revision.state);
    return () => this.#listeners.delete(listener);
  }

  async watch(): Promise<void> {
    let [previous, stillFor] = ["", 0];
    while (!this.#isClosed) {
      const { stamps } = this.#revision;
      const now = await Promise.all([...stamps.keys()].map(stampOf));
      stillFor = now.join() === previous ? stillFor + 1 : 0;
      previous = now.join();
      const then = [...stamps.values()];
      const changed = now.filter((stamp, i) => stamp !== then[i]);
      // A file that changed since the last look may still be being written.
      const patience = changed.includes(undefined) ? LOOKS_BEFORE_GONE : 1;
      if (changed.length > 0 && stillFor >= patience) await this.#renew();
      await setTimeout(LOOK_MILLISECONDS);
    }
  }

  close(): void {
    this.#isClosed = true;
  }

  async #renew(): Promise<void> {
    const before = JSON.stringify(this.#revision.state);
    this.#revision = await readRevision(this.#file, this.#revision.state.kind);
    const { state } = this.#revision;
    if (JSON.stringify(state) !== before) for (const listener of this.#listeners) listener(state);
  }
}
