import { InputError } from "../schema/index.ts";
import type { SimulatedObject } from "../simulation/simulation.ts";

/** Not far past this, a glTF's single-precision times can no longer tell two frames apart. */
const MAX_FRAMES = 4_000_000;

/** Poses are moving objects times frames. If none can be dropped, a glTF of these is 3.6 GB. */
export const MAX_CLIP_POSES = 100_000_000;

/** An FBX has up to 72 bytes for each before deflating, and its offsets end at 2 GiB. */
export const MAX_FBX_POSES = 30_000_000;

/** A table drops none, and takes up to 200 bytes for each. */
export const MAX_TABLE_POSES = 40_000_000;

interface BakeSize {
  readonly duration: number;
  readonly fps: number;
  readonly frameCount: number;
  readonly maxPoses: number;
}

/** Refuses a bake as soon as the objects present, if they stayed, would take it past its limit. */
export class BakeBudget {
  readonly #size: BakeSize;
  #objects: readonly SimulatedObject[] = [];
  #moving = 0;
  #framesSpent = 0;
  #posesSpent = 0;

  constructor(size: BakeSize) {
    this.#size = size;
    if (size.frameCount > MAX_FRAMES) {
      this.#refuse(`${count(size.frameCount)} frames`, MAX_FRAMES);
    }
  }

  check(objects: readonly SimulatedObject[]): void {
    if (objects === this.#objects) return;
    this.#objects = objects;
    this.#moving = objects.filter(({ moves }) => moves).length;
    const { frameCount, maxPoses } = this.#size;
    const poses = this.#posesSpent + this.#moving * (frameCount - this.#framesSpent);
    if (poses <= maxPoses) return;
    this.#refuse(`${count(poses)} poses for ${count(this.#moving)} moving objects`, maxPoses);
  }

  /** Accounts for one frame. */
  spend(objects: readonly SimulatedObject[]): void {
    this.check(objects);
    this.#framesSpent++;
    this.#posesSpent += this.#moving;
  }

  #refuse(amount: string, limit: number): never {
    const { duration, fps } = this.#size;
    throw new InputError(
      ["duration"],
      `${duration} s at ${fps} frames a second is ${amount}, and the limit is ${count(limit)}. ` +
        "Shorten it, or lower the frame rate.",
    );
  }
}

function count(amount: number): string {
  return amount.toLocaleString("en");
}
