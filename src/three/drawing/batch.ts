import { type InstancedMesh, Matrix4, type Object3D, Sphere } from "three";
import { reachOf } from "../../clip/extent.ts";
import { type Frame, POSE_SIZE, type SimulatedObject } from "../../simulation/simulation.ts";
import { enclose } from "./enclose.ts";
import { Instances } from "./instances.ts";
import { turnInside, writeMatrix } from "./matrices.ts";
import { patternOf } from "./pattern.ts";
import { Lease } from "./pool.ts";
import type { Piece, Wardrobe } from "./wardrobe.ts";

/** Equal for the objects that can be drawn together. */
export function batchKeyOf({ shape, look, moves }: SimulatedObject): string {
  return `${patternOf(shape).key} ${look.roughness} ${look.metalness} ${!!look.squash} ${moves}`;
}

/** Objects of one pattern and material, each in a slot. The slots have no gaps. */
export class Batch {
  /** The object that it was made for, which the others are like. */
  readonly sample: SimulatedObject;
  /** By slot. */
  readonly names: string[] = [];
  /** Each slot's place in the frame. */
  readonly indices: number[] = [];
  readonly #parent: Object3D;
  readonly #lease = new Lease();
  readonly #pieces: readonly (readonly Piece[])[];
  readonly #reaches: number[] = [];
  /** Culling and raycasting trust it, and three.js never renews it. */
  readonly #bounds = new Sphere();
  readonly #matrix = new Matrix4().elements;
  #parts: readonly Instances[] = [];
  #room = 0;
  /** The poses that scenery was last drawn in. */
  #drawn = new Float64Array();
  #isStale = true;

  constructor(sample: SimulatedObject, wardrobe: Wardrobe, parent: Object3D) {
    this.sample = sample;
    this.#parent = parent;
    this.#pieces = wardrobe.piecesOf(patternOf(sample.shape), sample.look, this.#lease);
  }

  get meshes(): InstancedMesh[] {
    return this.#parts.flatMap(({ meshes }) => meshes);
  }

  /** Puts an object in a slot that is in use, or in the next one. */
  set(slot: number, { name, shape, look }: SimulatedObject, isHighlighted: boolean): void {
    if (slot === this.#room) this.#grow();
    this.names[slot] = name;
    this.#reaches[slot] = reachOf(shape);
    const { fits } = patternOf(shape);
    this.#parts.forEach((part, i) => part.set(slot, fits[i], look.color, isHighlighted));
    this.#isStale = true;
  }

  /** Drops the last slot. */
  pop(): void {
    this.names.pop();
    this.indices.pop();
    this.#isStale = true;
  }

  draw(frame: Frame): void {
    const count = this.indices.length;
    const hasMoved = this.sample.moves ? count > 0 : this.#noteScenery(frame.poses);
    const hasChanged = hasMoved || this.#isStale;
    this.#isStale = false;
    if (hasChanged && count > 0) {
      this.#place(frame);
      enclose(this.#bounds, frame.poses, this.indices, this.#reaches);
    }
    const parts = this.#parts;
    for (let i = 0; i < parts.length; i++) parts[i].finish(count, this.#parent, hasChanged);
  }

  dispose(): void {
    for (const part of this.#parts) part.dispose();
    this.#lease.end();
  }

  #place({ poses, inner }: Frame): void {
    const { indices } = this;
    const matrix = this.#matrix;
    const parts = this.#parts;
    const turns = this.sample.look.squash && inner;
    for (let slot = 0; slot < indices.length; slot++) {
      writeMatrix(matrix, poses, indices[slot]);
      if (turns) turnInside(matrix, turns, indices[slot]);
      for (let i = 0; i < parts.length; i++) parts[i].place(slot, matrix);
    }
  }

  /** Whether any has been put elsewhere. If not, the graphics card is sent nothing. */
  #noteScenery(poses: Float64Array): boolean {
    const { indices } = this;
    const drawn = this.#drawn;
    let hasMoved = false;
    for (let slot = 0; slot < indices.length; slot++) {
      for (let k = 0; k < POSE_SIZE; k++) {
        const value = poses[indices[slot] * POSE_SIZE + k];
        if (drawn[slot * POSE_SIZE + k] === value) continue;
        drawn[slot * POSE_SIZE + k] = value;
        hasMoved = true;
      }
    }
    return hasMoved;
  }

  #grow(): void {
    this.#room = Math.max(1, 2 * this.#room);
    if (!this.sample.moves) this.#drawn = new Float64Array(this.#room * POSE_SIZE);
    const before = this.#parts;
    this.#parts = this.#pieces.map((pieces) => new Instances(pieces, this.#room, this.#bounds));
    before.forEach((smaller, i) => {
      this.#parts[i].copy(smaller);
      smaller.dispose();
    });
    for (const mesh of this.meshes) this.#parent.add(mesh);
  }
}
