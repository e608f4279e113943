import {
  type Box3,
  Color,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Object3D,
  Sphere,
} from "three";
import { reachOf } from "../../clip/extent.ts";
import { type Frame, POSE_SIZE, type SimulatedObject } from "../../simulation/simulation.ts";
import { MATRIX_SIZE, stretchInside, turnInside, writeMatrix } from "./matrices.ts";
import { patternOf } from "./pattern.ts";
import { Lease } from "./pool.ts";
import type { Piece, Wardrobe } from "./wardrobe.ts";

const WHITE = new Color();
const HIGHLIGHT = new Color("#ffc83c");
const HIGHLIGHT_SHARE = 0.55;

/** Equal for the objects that can be drawn in one call. */
export function batchKeyOf({ shape, look, moves }: SimulatedObject): string {
  return `${patternOf(shape).key} ${look.roughness} ${look.metalness} ${!!look.squash} ${moves}`;
}

/** Objects of one pattern and material, as an `InstancedMesh` for each surface. Slots have no gaps. */
export class Batch {
  /** The object that it was made for, which the others are like. */
  readonly sample: SimulatedObject;
  /** By slot. */
  readonly names: string[] = [];
  /** Each slot's place in the frame. */
  readonly indices: number[] = [];
  meshes: readonly InstancedMesh[] = [];
  readonly #parent: Object3D;
  readonly #lease = new Lease();
  readonly #pieces: readonly Piece[];
  readonly #stretches: number[] = [];
  readonly #reaches: number[] = [];
  readonly #sphere = new Sphere();
  #matrices = new InstancedBufferAttribute(new Float32Array(), MATRIX_SIZE);
  /** The poses that scenery was last drawn in. */
  #drawn = new Float64Array();
  #isStale = true;

  constructor(sample: SimulatedObject, wardrobe: Wardrobe, parent: Object3D) {
    this.sample = sample;
    this.#parent = parent;
    this.#pieces = wardrobe.piecesOf(patternOf(sample.shape), sample.look, this.#lease);
  }

  /** Puts an object in a slot that is in use, or in the next one. */
  set(slot: number, { name, shape, look }: SimulatedObject, isHighlighted: boolean): void {
    if (slot === this.#matrices.count) this.#grow();
    this.names[slot] = name;
    this.#reaches[slot] = reachOf(shape);
    patternOf(shape).stretch.forEach((factor, axis) => (this.#stretches[3 * slot + axis] = factor));
    this.meshes.forEach((mesh, i) => {
      const color = new Color(this.#pieces[i].takesColor ? look.color : WHITE);
      mesh.setColorAt(slot, isHighlighted ? color.lerp(HIGHLIGHT, HIGHLIGHT_SHARE) : color);
      mesh.instanceColor!.needsUpdate = true;
    });
    this.#isStale = true;
  }

  /** Drops the last slot. */
  pop(): void {
    this.names.pop();
    this.indices.length = this.names.length;
    this.#isStale = true;
  }

  draw(frame: Frame): void {
    const { meshes, indices } = this;
    const hasMoved = this.sample.moves || this.#noteScenery(frame.poses);
    const isDue = (hasMoved || this.#isStale) && indices.length > 0;
    if (isDue) {
      this.#writeMatrices(frame);
      this.#enclose(frame.poses);
    }
    for (let i = 0; i < meshes.length; i++) {
      const mesh = meshes[i];
      mesh.count = indices.length;
      mesh.visible = indices.length > 0;
      mesh.castShadow = this.#parent.castShadow;
      mesh.receiveShadow = this.#parent.receiveShadow;
      mesh.renderOrder = this.#parent.renderOrder;
      mesh.layers.mask = this.#parent.layers.mask;
      // three.js works it out again if it is asked for.
      if (isDue || this.#isStale) mesh.boundingBox = null;
    }
    this.#isStale = false;
  }

  expand(box: Box3): void {
    for (const mesh of this.meshes) {
      if (!mesh.boundingBox) mesh.computeBoundingBox();
      box.union(mesh.boundingBox!);
    }
  }

  dispose(): void {
    this.#dropMeshes();
    this.#lease.end();
  }

  #writeMatrices({ poses, inner }: Frame): void {
    const { indices } = this;
    const out = this.#matrices.array as Float32Array;
    const stretches = this.#stretches;
    const turns = this.sample.look.squash && inner;
    for (let slot = 0; slot < indices.length; slot++) {
      writeMatrix(out, slot, poses, indices[slot]);
      if (turns) turnInside(out, slot, turns, indices[slot]);
      stretchInside(out, slot, stretches);
    }
    this.#matrices.needsUpdate = true;
  }

  /** Culling and raycasting trust the bounding sphere, and three.js never renews it. */
  #enclose(poses: Float64Array): void {
    const { indices } = this;
    const reaches = this.#reaches;
    let lowX = Infinity,
      lowY = Infinity,
      lowZ = Infinity;
    let highX = -Infinity,
      highY = -Infinity,
      highZ = -Infinity;
    let reach = 0;
    for (let slot = 0; slot < indices.length; slot++) {
      const at = indices[slot] * POSE_SIZE;
      if (poses[at] < lowX) lowX = poses[at];
      if (poses[at] > highX) highX = poses[at];
      if (poses[at + 1] < lowY) lowY = poses[at + 1];
      if (poses[at + 1] > highY) highY = poses[at + 1];
      if (poses[at + 2] < lowZ) lowZ = poses[at + 2];
      if (poses[at + 2] > highZ) highZ = poses[at + 2];
      for (let scale = at + 7; scale < at + POSE_SIZE; scale++) {
        const scaled = reaches[slot] * Math.abs(poses[scale]);
        if (scaled > reach) reach = scaled;
      }
    }
    const { center } = this.#sphere;
    center.x = (lowX + highX) / 2;
    center.y = (lowY + highY) / 2;
    center.z = (lowZ + highZ) / 2;
    const diagonal = Math.sqrt((highX - lowX) ** 2 + (highY - lowY) ** 2 + (highZ - lowZ) ** 2);
    this.#sphere.radius = diagonal / 2 + reach;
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

  /** A buffer on the graphics card cannot grow, so the meshes are made again with twice the room. */
  #grow(): void {
    const room = Math.max(1, 2 * this.#matrices.count);
    this.#matrices = new InstancedBufferAttribute(
      new Float32Array(room * MATRIX_SIZE),
      MATRIX_SIZE,
    );
    if (this.sample.moves) this.#matrices.setUsage(DynamicDrawUsage);
    else this.#drawn = new Float64Array(room * POSE_SIZE);
    const meshes = this.#pieces.map(({ geometry, material }, i) => {
      const mesh = new InstancedMesh(geometry, material, 0);
      mesh.name = this.sample.shape.type;
      mesh.instanceMatrix = this.#matrices;
      mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * room), 3);
      mesh.instanceColor.set(this.meshes[i]?.instanceColor!.array ?? []);
      mesh.boundingSphere = this.#sphere;
      return mesh;
    });
    this.#dropMeshes();
    this.meshes = meshes;
    for (const mesh of meshes) this.#parent.add(mesh);
  }

  #dropMeshes(): void {
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
  }
}
