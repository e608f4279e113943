import { DEFAULT_LAYER, InputError, MAX_LAYERS, TOO_MANY_LAYERS } from "../schema/index.ts";

/** Gives each layer a bit, in the order that bodies first name them. */
export class Layers {
  /** Replaced, never changed, so that checkpoints can keep it. */
  names: readonly string[] = [DEFAULT_LAYER];

  /** Makes room for all of these, or refuses and changes nothing. */
  admit(names: readonly string[]): void {
    if (names.every((name) => this.names.includes(name))) return;
    const all = [...new Set([...this.names, ...names])];
    if (all.length > MAX_LAYERS) throw new InputError(["layer"], TOO_MANY_LAYERS);
    this.names = all;
  }

  /** A layer that no body has named is empty, and has no bit. */
  maskOf(names: readonly string[]): number {
    let mask = 0;
    for (const name of names) if (this.names.includes(name)) mask |= 1 << this.names.indexOf(name);
    return mask;
  }
}
