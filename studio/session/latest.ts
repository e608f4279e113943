/** Milliseconds that a task may go on for when a newer one waits. */
const PATIENCE = 250;

/**
 * Starts only the newest of the tasks that wait. The one under way may finish first, if that is
 * soon, so that a slider shows results while it is still moving.
 */
export class Latest {
  #newest: unknown;
  #free: Promise<unknown> = Promise.resolve();

  /** A task must cope with an older one that is still under way, and may ask if it is the newest. */
  async run(task: (isNewest: () => boolean) => Promise<void>): Promise<void> {
    const ticket = (this.#newest = {});
    const isNewest = (): boolean => this.#newest === ticket;
    await this.#free;
    if (!isNewest()) return;
    const done = task(isNewest);
    this.#free = new Promise((resolve) => {
      const timer = setTimeout(resolve, PATIENCE);
      const free = (): void => resolve(clearTimeout(timer));
      done.then(free, free);
    });
    return done;
  }

  /** Drops those that wait. */
  cancel(): void {
    this.#newest = undefined;
  }
}
