import { InputError } from "../schema/index.ts";
import { showCount } from "../schema/wording.ts";
import { type DeformingMesh, movesFreely, NO_MESHES } from "../simulation/mesh.ts";
import type { Frame, SimulatedObject } from "../simulation/simulation.ts";

/** Not far past this, a glTF's single-precision times can no longer tell two frames apart. */
const MAX_FRAMES = 4_000_000;

/** Poses are moving objects times frames. If none can be dropped, a glTF of these is 3.6 GB. */
export const MAX_CLIP_POSES = 100_000_000;

/** An FBX has up to 72 bytes for each before deflating, and its offsets end at 2 GiB. */
export const MAX_FBX_POSES = 30_000_000;

/** A table drops none, and takes up to 200 bytes for each. */
export const MAX_TABLE_POSES = 40_000_000;

/** Moving vertices times frames. Each is kept, in 18 bytes, until the morph targets are found. */
const MAX_VERTEX_FRAMES = 40_000_000;

interface BakeSize {
  readonly duration: number;
  readonly fps: number;
  readonly frameCount: number;
  readonly maxPoses: number;
  /** Whether the motion of meshes is recorded. */
  readonly hasMorphs: boolean;
}

/** Refuses a bake as soon as the objects present, if they stayed, would take it past its limit. */
export class BakeBudget {
  readonly #size: BakeSize;
  #objects: readonly SimulatedObject[] = [];
  #moving = 0;
  #framesSpent = 0;
  #posesSpent = 0;
  #vertices = 0;
  #verticesSpent = 0;

  constructor(size: BakeSize) {
    this.#size = size;
    if (size.frameCount > MAX_FRAMES) {
      this.#refuse(`${showCount(size.frameCount)} frames`, MAX_FRAMES);
    }
  }

  check({ objects, meshes = NO_MESHES }: Frame): void {
    if (this.#size.hasMorphs) this.#checkMeshes(meshes);
    if (objects === this.#objects) return;
    this.#objects = objects;
    this.#moving = objects.filter(({ moves }) => moves).length;
    const { frameCount, maxPoses } = this.#size;
    const poses = this.#posesSpent + this.#moving * (frameCount - this.#framesSpent);
    if (poses <= maxPoses) return;
    this.#refuse(
      `${showCount(poses)} poses for ${showCount(this.#moving)} moving objects`,
      maxPoses,
    );
  }

  /** Accounts for one frame. */
  spend(frame: Frame): void {
    this.check(frame);
    this.#framesSpent++;
    this.#posesSpent += this.#moving;
    this.#verticesSpent += this.#vertices;
  }

  #checkMeshes(meshes: readonly DeformingMesh[]): void {
    const moving = meshes.filter(movesFreely);
    this.#vertices = moving.reduce((sum, { positions }) => sum + positions.length / 3, 0);
    const total =
      this.#verticesSpent + this.#vertices * (this.#size.frameCount - this.#framesSpent);
    if (total <= MAX_VERTEX_FRAMES) return;
    const amount = `${showCount(total)} positions for ${showCount(this.#vertices)} moving vertices`;
    this.#refuse(amount, MAX_VERTEX_FRAMES, " or the meshes' resolution");
  }

  #refuse(amount: string, limit: number, otherwise = ""): never {
    const { duration, fps } = this.#size;
    throw new InputError(
      ["duration"],
      `${duration} s at ${fps} frames a second is ${amount}, and the limit is ${showCount(limit)}. ` +
        `Shorten it, or lower the frame rate${otherwise}.`,
    );
  }
}
