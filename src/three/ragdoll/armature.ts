import { type Mesh, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from "three";
import type { Pose, Track } from "../../clip/clip.ts";
import type { Skin, Take } from "../../clip/take.ts";
import { InputError } from "../../schema/index.ts";
import { checkWorld } from "../../world/check-world.ts";
import type { World } from "../../world/world.ts";
import { labelOf } from "../meshes/shape-of.ts";
import { cornersOf } from "../meshes/surface.ts";

/** For each node: its position, rotation and scale. */
export type Stance = Float64Array;

export const STRIDE = 10;
export const [POSITION, ROTATION, SCALE] = [0, 3, 7];

const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
const flip = new Quaternion();

const lineage = (object: Object3D | null): Object3D[] =>
  object ? [object, ...lineage(object.parent)] : [];

/** Negative scales are a half turn, and perhaps a scale of -1 on every axis, which turns nothing. */
export function flipOf(stance: Stance, node: number, target: Quaternion): Quaternion {
  const at = STRIDE * node + SCALE;
  const [x, y, z] = [stance[at] < 0, stance[at + 1] < 0, stance[at + 2] < 0];
  if (x === y && y === z) return target.identity();
  return target.set(Number(y === z), Number(x === z), Number(x === y), 0);
}

/** A node's pose, with one sign for all of its scale. */
export function poseIn(stance: Stance, node: number): Pose {
  const at = STRIDE * node;
  rotation.fromArray(stance, at + ROTATION).multiply(flipOf(stance, node, flip));
  const { x, y, z } = scale.fromArray(stance, at + SCALE);
  const sign = Math.sign(x * y * z);
  return {
    position: position.fromArray(stance, at).toArray(),
    rotation: rotation.toArray(),
    scale: [sign * Math.abs(x), sign * Math.abs(y), sign * Math.abs(z)],
  };
}

/** A character's bones and the objects that join them, as the nodes of a take. */
export class Armature {
  /** Parents first. The first is the lowest that holds every bone, and is read in the world's axes. */
  readonly nodes: readonly Object3D[];
  readonly meshes: readonly SkinnedMesh[];
  /** The nodes that are bones. */
  readonly bones: readonly number[];
  readonly #indices: ReadonlyMap<Object3D | null, number>;

  constructor(character: Object3D) {
    const meshes: SkinnedMesh[] = [];
    const bones = new Set<Object3D>();
    const findBones = (object: Object3D): void => void ("isBone" in object && bones.add(object));
    character.traverse((object) => {
      findBones(object);
      if (!("isSkinnedMesh" in object)) return;
      meshes.push(object as SkinnedMesh);
      for (const bone of (object as SkinnedMesh).skeleton?.bones ?? []) bones.add(bone);
    });
    // One mesh of a character may use only some of its bones.
    for (const bone of [...bones])
      lineage(bone)
        .findLast((at) => "isBone" in at)
        ?.traverse(findBones);
    if (bones.size === 0)
      throw new InputError(["character"], `${labelOf(character)} has no bones.`);
    const lines = [...bones].map(lineage);
    const shared = lines[0].filter((object) => lines.every((line) => line.includes(object)));
    const top = shared.find((object) => !bones.has(object));
    if (!top) throw new InputError(["character"], "its bones must hang from one object.");
    const needed = new Set(lines.flat());
    const nodes: Object3D[] = [];
    top.traverse((object) => void (needed.has(object) && nodes.push(object)));
    this.nodes = nodes;
    this.meshes = meshes;
    this.bones = nodes.flatMap((node, index) => (bones.has(node) ? index : []));
    this.#indices = new Map(nodes.map((node, index) => [node, index]));
  }

  /** Of the meshes too, which need not be under the bones. */
  updateMatrices(): void {
    lineage(this.nodes[0]).at(-1)!.updateMatrixWorld(true);
  }

  /** The visible meshes that are fixed to a bone, and not skinned. */
  rigidMeshes(): { mesh: Mesh; node: number }[] {
    const found: { mesh: Mesh; node: number }[] = [];
    for (const node of this.bones) {
      for (const child of this.nodes[node].children.filter((each) => !this.#indices.has(each))) {
        child.traverseVisible((object) => {
          const mesh = object as SkinnedMesh;
          if (mesh.isMesh && !mesh.isSkinnedMesh) found.push({ mesh, node });
        });
      }
    }
    return found;
  }

  read(stance: Stance = new Float64Array(STRIDE * this.nodes.length)): Stance {
    this.nodes[0].updateWorldMatrix(true, false);
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      const isMatrix = i === 0 || !node.matrixAutoUpdate;
      if (isMatrix) (i === 0 ? node.matrixWorld : node.matrix).decompose(position, rotation, scale);
      (isMatrix ? position : node.position).toArray(stance, STRIDE * i + POSITION);
      (isMatrix ? rotation.normalize() : node.quaternion).toArray(stance, STRIDE * i + ROTATION);
      (isMatrix ? scale : node.scale).toArray(stance, STRIDE * i + SCALE);
    }
    return stance;
  }

  /** A take with these frames, which rests in the first. */
  takeOf(stances: readonly Stance[], fps = 30): Take {
    const times = Float64Array.from(stances, (_, frame) => frame / fps);
    const nodes = this.nodes.map(({ name, parent, userData }, node) => {
      const poses = stances.map((stance) => poseIn(stance, node));
      const track = (part: keyof Pose): Track => ({
        times,
        values: Float64Array.from(poses.flatMap((pose) => pose[part])),
      });
      return {
        // A glTF's loader takes dots and colons out of names, and keeps the file's here.
        name: typeof userData.name === "string" ? userData.name : name,
        parent: this.#indices.get(parent),
        rest: poses[0],
        tracks: { position: track("position"), rotation: track("rotation"), scale: track("scale") },
      };
    });
    return {
      name: "",
      clip: { nodes, fps, duration: times[times.length - 1] },
      frameCount: stances.length,
      bones: this.bones,
      tips: [],
      stated: {},
      skin: async () => this.#skin(),
    };
  }

  #skin(): Skin {
    const [positions, indices, nodes, weights]: number[][] = [[], [], [], []];
    this.updateMatrices();
    const add = (
      mesh: Mesh,
      pull: (vertex: number, k: number) => readonly [number, number],
    ): void => {
      const places = mesh.geometry.attributes.position;
      if (!places) return;
      const corners = cornersOf(mesh);
      if (mesh.matrixWorld.determinant() < 0) corners.reverse();
      for (const corner of corners) indices.push(corner + positions.length / 3);
      for (let i = 0; i < places.count; i++) {
        positions.push(...mesh.getVertexPosition(i, position).applyMatrix4(mesh.matrixWorld));
        for (let k = 0; k < 4; k++) {
          const [node, weight] = pull(i, k);
          nodes.push(node);
          weights.push(weight);
        }
      }
    };
    for (const mesh of this.meshes) {
      const { skinIndex, skinWeight } = mesh.geometry.attributes;
      if (!skinIndex || !skinWeight) continue;
      add(mesh, (i, k) => [
        this.#indices.get(mesh.skeleton.bones[skinIndex.getComponent(i, k)]) ?? 0,
        skinWeight.getComponent(i, k),
      ]);
    }
    for (const { mesh, node } of this.rigidMeshes()) add(mesh, (_, k) => [node, Number(k === 0)]);
    return {
      positions: Float32Array.from(positions),
      indices: Uint32Array.from(indices),
      nodes: Uint32Array.from(nodes),
      weights: Float32Array.from(weights),
    };
  }
}

/** The armature of a character that a user wants in a world. */
export function armatureIn(world: World, character: Object3D): Armature {
  checkWorld(world);
  if (!character?.isObject3D) {
    throw new InputError(["character"], "must be a SkinnedMesh, or an object that holds one.");
  }
  return new Armature(character);
}
