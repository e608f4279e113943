import { ScratchLayout, SoftBodyLayout, TethersLayout } from "../generated/layout.ts";
import { type Kernel, SCRATCH, WORD } from "../kernel.ts";
import type { SoftModel } from "./model.ts";
import type { SoftStore } from "./store.ts";
import { writeTethers } from "./tethers.ts";

interface Loaded {
  readonly model: SoftModel;
  readonly pinHash: number;
  readonly address: number;
  readonly bytes: number;
  readonly perParticle: number;
}

/** Tethers follow from a body's model and which particles are pinned, so no checkpoint holds them. */
export class TetherCache {
  readonly #kernel: Kernel;
  readonly #store: SoftStore;
  readonly #loaded: (Loaded | undefined)[] = [];

  constructor(kernel: Kernel, store: SoftStore) {
    this.#kernel = kernel;
    this.#store = store;
  }

  /** Brings the kernel's tethers up to date with each index's model. */
  refresh(models: readonly (SoftModel | undefined)[]): void {
    const kernel = this.#kernel;
    for (let index = 0; index < Math.max(models.length, this.#loaded.length); index++) {
      const [model, old] = [models[index], this.#loaded[index]];
      const pinHash = model && kernel.ints[this.#store.record(index) + SoftBodyLayout.pinHash];
      if (old?.model === model && old?.pinHash === pinHash) continue;
      if (old) kernel.exports.release(old.address, old.bytes);
      this.#loaded[index] = undefined;
      if (model) this.#loaded[index] = this.#load(index, model, pinHash!);
    }
    this.#loaded.forEach((loaded, index) => {
      if (!loaded) return;
      const at = kernel.item(ScratchLayout.soft.tethers, index, SCRATCH);
      kernel.ints[at + TethersLayout.blocks] = loaded.address;
      kernel.ints[at + TethersLayout.perParticle] = loaded.perParticle;
    });
  }

  #load(index: number, model: SoftModel, pinHash: number): Loaded {
    const kernel = this.#kernel;
    const pinned = model.hasTethers ? this.#store.pinsOf(index).map((pin) => pin.particle) : [];
    const { blocks, perParticle } = writeTethers(model, pinned);
    const address = perParticle > 0 ? kernel.exports.allocate(blocks.byteLength) : 0;
    kernel.ints.set(blocks, address / WORD);
    return { model, pinHash, address, bytes: blocks.byteLength, perParticle };
  }
}
