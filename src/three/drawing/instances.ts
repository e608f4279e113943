import {
  Color,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Object3D,
  type Sphere,
} from "three";
import { MATRIX_SIZE } from "./matrices.ts";
import type { Fit } from "./pattern.ts";
import type { Piece } from "./wardrobe.ts";

const FIT_SIZE = 4;

export const HIGHLIGHT = new Color("#ffc83c");
export const HIGHLIGHT_SHARE = 0.55;

/** Copies of one part of a pattern: an `InstancedMesh` for each surface, with one list of matrices. */
export class Instances {
  readonly meshes: readonly InstancedMesh[];
  readonly #pieces: readonly Piece[];
  readonly #attribute: InstancedBufferAttribute;
  readonly #matrices: Float32Array;
  readonly #fits: Float64Array;

  /** @param room A buffer on the graphics card cannot grow, so this is the most that it can hold. */
  constructor(pieces: readonly Piece[], room: number, bounds: Sphere) {
    this.#pieces = pieces;
    this.#fits = new Float64Array(room * FIT_SIZE);
    this.#matrices = new Float32Array(room * MATRIX_SIZE);
    for (let slot = 1; slot <= room; slot++) this.#matrices[slot * MATRIX_SIZE - 1] = 1;
    this.#attribute = new InstancedBufferAttribute(this.#matrices, MATRIX_SIZE);
    this.#attribute.setUsage(DynamicDrawUsage);
    this.meshes = pieces.map(({ geometry, material }) => {
      const mesh = new InstancedMesh(geometry, material, 0);
      mesh.instanceMatrix = this.#attribute;
      mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * room), 3);
      mesh.boundingSphere = bounds;
      return mesh;
    });
  }

  /** Takes over the fits and colours of one with less room. */
  copy(smaller: Instances): void {
    this.#fits.set(smaller.#fits);
    this.meshes.forEach((mesh, i) =>
      mesh.instanceColor!.set(smaller.meshes[i].instanceColor!.array),
    );
  }

  set(slot: number, fit: Fit, color: string, isHighlighted: boolean): void {
    this.#fits.set(fit, slot * FIT_SIZE);
    this.meshes.forEach((mesh, i) => {
      const own = new Color(this.#pieces[i].takesColor ? color : "#ffffff");
      mesh.setColorAt(slot, isHighlighted ? own.lerp(HIGHLIGHT, HIGHLIGHT_SHARE) : own);
      mesh.instanceColor!.needsUpdate = true;
    });
  }

  /** Puts a copy where its fit and its object's matrix take it. */
  place(slot: number, matrix: readonly number[]): void {
    const out = this.#matrices;
    const fits = this.#fits;
    const at = slot * MATRIX_SIZE;
    const fit = slot * FIT_SIZE;
    for (let row = 0; row < 3; row++) {
      out[at + row] = matrix[row] * fits[fit];
      out[at + 4 + row] = matrix[4 + row] * fits[fit + 1];
      out[at + 8 + row] = matrix[8 + row] * fits[fit + 2];
      out[at + 12 + row] = matrix[12 + row] + matrix[4 + row] * fits[fit + 3];
    }
  }

  /** Has the first `count` drawn, with the parent's settings. */
  finish(count: number, parent: Object3D, hasChanged: boolean): void {
    if (hasChanged) this.#attribute.needsUpdate = true;
    for (let i = 0; i < this.meshes.length; i++) {
      const mesh = this.meshes[i];
      mesh.count = count;
      mesh.visible = count > 0;
      mesh.castShadow = parent.castShadow;
      mesh.receiveShadow = parent.receiveShadow;
      mesh.renderOrder = parent.renderOrder;
      mesh.layers.mask = parent.layers.mask;
      // three.js works it out again if it is asked for.
      if (hasChanged) mesh.boundingBox = null;
    }
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
  }
}
