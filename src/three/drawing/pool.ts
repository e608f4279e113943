/** Things that are made once for each key, and freed when their last user lets go. */
export class Pool {
  readonly #held = new Map<string, { thing: unknown; users: number; free: () => void }>();

  /** The thing of that key. `make` gets a lease of its own, for what the thing is made of. */
  take<Thing>(key: string, lease: Lease, make: (parts: Lease) => Thing): Thing {
    let held = this.#held.get(key);
    if (!held) {
      const parts = new Lease();
      held = { thing: make(parts), users: 0, free: () => parts.end() };
      this.#held.set(key, held);
    }
    held.users++;
    lease.onEnd(() => {
      if (--held.users > 0) return;
      this.#held.delete(key);
      held.free();
    });
    return held.thing as Thing;
  }
}

/** All that one user holds. */
export class Lease {
  readonly #endings: (() => void)[] = [];

  onEnd(ending: () => void): void {
    this.#endings.push(ending);
  }

  /** Disposes of it at the end. */
  own<Thing extends { dispose(): void }>(thing: Thing): Thing {
    this.onEnd(() => thing.dispose());
    return thing;
  }

  end(): void {
    for (const ending of this.#endings.splice(0)) ending();
  }
}
