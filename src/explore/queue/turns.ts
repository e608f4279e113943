/** Lets work run side by side, but for work that must run alone. Keeps the order of arrival. */
export class Turns {
  readonly #unfinished = new Set<Promise<unknown>>();
  #barrier: Promise<unknown> = Promise.resolve();

  take<Result>(work: () => Promise<Result>, { alone }: { alone: boolean }): Promise<Result> {
    const result = (alone ? Promise.all(this.#unfinished) : this.#barrier).then(work);
    const ended: Promise<unknown> = Promise.allSettled([result]).then(() =>
      this.#unfinished.delete(ended),
    );
    this.#unfinished.add(ended);
    if (alone) this.#barrier = ended;
    return result;
  }
}
