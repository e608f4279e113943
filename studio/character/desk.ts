import { batch, signal } from "@preact/signals";
import { Character } from "./character.ts";
import type { RemoteWorkbench } from "./work/remote-workbench.ts";

interface Offer {
  /** A character, and any files that a `.gltf` keeps beside it. */
  readonly files: readonly File[];
  /** Whether the user's settings stay, as when a file is saved again. */
  readonly keep: boolean;
}

/** Holds the last good file. Each file has its own workbench, so a bad or slow one harms no other. */
export class Desk {
  readonly character = signal<Character | undefined>(undefined);
  readonly isOpening = signal(false);
  /** Why the newest file was refused. */
  readonly error = signal<string | undefined>(undefined);

  readonly #startWorkbench: () => RemoteWorkbench;
  #opening: RemoteWorkbench | undefined;

  constructor(startWorkbench: () => RemoteWorkbench) {
    this.#startWorkbench = startWorkbench;
  }

  /** Abandons any file that is still being read. */
  async open({ files, keep }: Offer): Promise<void> {
    this.#opening?.close();
    const workbench = (this.#opening = this.#startWorkbench());
    const old = this.character.peek();
    this.isOpening.value = true;
    const outcome = await Character.open(workbench, files, keep ? old : undefined).catch(
      (error: Error) => error,
    );
    if (workbench !== this.#opening) return;
    this.#opening = undefined;
    const isGood = outcome instanceof Character;
    (isGood ? old : workbench)?.close();
    batch(() => {
      this.isOpening.value = false;
      this.error.value = isGood ? undefined : outcome.message;
      if (isGood) this.character.value = outcome;
    });
  }
}
