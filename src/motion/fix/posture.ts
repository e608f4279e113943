import { volumeOf, intoBasis } from "../../clip/basis.ts";
import type { ClipNode, Pose } from "../../clip/clip.ts";
import { quatAt, vec3At } from "../../clip/packed.ts";
import { quat, vec3, type ReadonlyVec3 } from "../../math/index.ts";
import type { Space } from "../body/kinematics.ts";
import { compose, WORLD, type Affine } from "./affine.ts";

/** One frame of a take, whose nodes are moved in the world's metres and keyed in their parents' axes. */
export class Posture {
  /** The nodes that have been moved. */
  readonly edits = new Map<number, Pose>();
  readonly #placed = new Map<number, Affine>();
  readonly #nodes: readonly ClipNode[];
  readonly #frame: number;
  readonly #file: Affine;

  constructor(nodes: readonly ClipNode[], frame: number, { rotation, scale }: Space) {
    this.#nodes = nodes;
    this.#frame = frame;
    this.#file = compose(WORLD, { position: vec3.ZERO, rotation, scale: [scale, scale, scale] });
  }

  world(node: number | undefined): Affine {
    if (node === undefined) return this.#file;
    let placed = this.#placed.get(node);
    if (!placed) {
      placed = compose(this.world(this.#nodes[node].parent), this.#local(node));
      this.#placed.set(node, placed);
    }
    return placed;
  }

  at(node: number): ReadonlyVec3 {
    return this.world(node).origin;
  }

  move(node: number, offset: ReadonlyVec3): void {
    if (vec3.length(offset) === 0) return;
    const pose = this.#local(node);
    const { basis } = this.world(this.#nodes[node].parent);
    this.#set(node, { ...pose, position: vec3.add(pose.position, intoBasis(basis, offset)) });
  }

  /** Turns nodes, none of which hangs from another, as one body. `turn` is a rotation vector. */
  turn(nodes: readonly number[], pivot: ReadonlyVec3, turn: ReadonlyVec3): void {
    const angle = vec3.length(turn);
    if (angle === 0) return;
    const rotation = quat.fromRotationVector(turn);
    for (const node of nodes) {
      const arm = vec3.subtract(this.at(node), pivot);
      this.move(node, vec3.subtract(quat.rotate(rotation, arm), arm));
      const pose = this.#local(node);
      const { basis } = this.world(this.#nodes[node].parent);
      // In a mirrored parent, a turn goes the other way round.
      const local = quat.fromAxisAngle(intoBasis(basis, turn), Math.sign(volumeOf(basis)) * angle);
      this.#set(node, { ...pose, rotation: quat.normalize(quat.multiply(local, pose.rotation)) });
    }
  }

  #local(node: number): Pose {
    const { rest, tracks } = this.#nodes[node];
    const frame = this.#frame;
    return (
      this.edits.get(node) ?? {
        position: tracks.position ? vec3At(tracks.position.values, 3 * frame) : rest.position,
        rotation: tracks.rotation ? quatAt(tracks.rotation.values, 4 * frame) : rest.rotation,
        scale: tracks.scale ? vec3At(tracks.scale.values, 3 * frame) : rest.scale,
      }
    );
  }

  #set(node: number, pose: Pose): void {
    this.edits.set(node, pose);
    // Whatever hangs from a node comes after it.
    for (const other of this.#placed.keys()) if (other >= node) this.#placed.delete(other);
  }
}

export function hangsFrom(nodes: readonly ClipNode[], node: number, ancestor: number): boolean {
  let link: number | undefined = node;
  while (link !== undefined && link > ancestor) link = nodes[link].parent;
  return link === ancestor;
}

/** Those of `members` that hang from no other, so that moving them moves each member once. */
export function topmost(nodes: readonly ClipNode[], members: readonly number[]): number[] {
  return [...new Set(members)].filter(
    (node) => !members.some((other) => other !== node && hangsFrom(nodes, node, other)),
  );
}
