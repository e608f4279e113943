import type { Contents } from "../contents.ts";
import { restoreState } from "../state-copy.ts";
import { Handles } from "./handles.ts";
import { readSnapshot } from "./read.ts";
import { rebuild } from "./rebuild.ts";
import { writeSnapshot } from "./write.ts";

/** Any nearer to 1, and the clock would take it for a whole step. */
const MAX_BLEND = 0.999998;

/** Turns one world into bytes, and bytes into that world. */
export class Snapshots {
  readonly #contents: Contents;
  readonly #handles: Handles;

  constructor(contents: Contents) {
    this.#contents = contents;
    this.#handles = new Handles(contents);
  }

  take(): Uint8Array<ArrayBuffer> {
    const bytes = writeSnapshot(this.#contents);
    this.#handles.remember(bytes);
    return bytes;
  }

  restore(bytes: unknown): void {
    const contents = this.#contents;
    const saved = readSnapshot(bytes, contents.bodies.shapes);
    const rosters = this.#handles.rostersFor(saved);
    contents.replace(() => {
      if (saved.image) restoreState(contents.kernel, saved.image.words);
      else rebuild(contents, saved);
      contents.configure(saved);
      contents.setRosters(rosters);
    });
    const { timeScale, maxElapsed, blend, isBetweenSteps } = saved.clock;
    contents.stepCount = saved.stepCount;
    contents.isBetweenSteps = isBetweenSteps;
    contents.startClock({ timeScale, maxElapsed }, Math.min(blend, MAX_BLEND));
  }
}
