/** How far work may run ahead of the oldest item, if that is slow. Only results wait, not jobs. */
const MAX_AHEAD = 4096;

/** Milliseconds between looks at the capacity, which grows when a worker joins a queue. */
const LOOK_AGAIN = 500;

/** Works on `capacity()` items at once, takes each only when it can start, and keeps their order. */
export async function* inOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  work: (item: Item) => Promise<Result>,
  { capacity, signal }: { capacity: () => number; signal?: AbortSignal },
): AsyncGenerator<Result> {
  const source = (async function* () {
    yield* items;
  })();
  const ready = new Map<number, Result>();
  let [started, ended, given] = [0, 0, 0];
  let exhausted = false;
  let fault: { error: unknown } | undefined;
  let wake = (): void => {};
  const onAbort = (): void => wake();

  async function start(item: Item, index: number): Promise<void> {
    try {
      ready.set(index, await work(item));
    } catch (error) {
      fault ??= { error };
    }
    ended++;
    wake();
  }

  signal?.addEventListener("abort", onAbort);
  const looking = setInterval(() => wake(), LOOK_AGAIN).unref();
  try {
    while (!exhausted || given < started) {
      signal?.throwIfAborted();
      if (fault) throw fault.error;
      if (!exhausted && started - ended < capacity() && started - given < MAX_AHEAD) {
        const next = await source.next();
        if (next.done) exhausted = true;
        else void start(next.value, started++);
      } else if (ready.has(given)) {
        const result = ready.get(given)!;
        ready.delete(given++);
        yield result;
      } else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    clearInterval(looking);
    signal?.removeEventListener("abort", onAbort);
    await source.return();
  }
}
