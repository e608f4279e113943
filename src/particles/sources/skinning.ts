import { type Basis, childBasis, IDENTITY_BASIS, intoBasis, outOfBasis } from "../../clip/basis.ts";
import type { Clip, ClipNode, Pose } from "../../clip/clip.ts";
import type { Skin } from "../../clip/take.ts";
import { vec3, type ReadonlyVec3 } from "../../math/index.ts";

/** A node's axes and origin, in the space of its root. */
export interface NodeFrame {
  readonly basis: Basis;
  readonly origin: ReadonlyVec3;
}

export const FILE_SPACE: NodeFrame = { basis: IDENTITY_BASIS, origin: vec3.ZERO };

export function framesOf(
  { nodes }: Clip,
  poseOf: (node: ClipNode) => Pose,
  root: NodeFrame,
): NodeFrame[] {
  const frames: NodeFrame[] = [];
  for (const node of nodes) {
    const { basis, origin } = node.parent === undefined ? root : frames[node.parent];
    const pose = poseOf(node);
    frames.push({
      basis: childBasis(basis, pose),
      origin: vec3.add(origin, outOfBasis(basis, pose.position)),
    });
  }
  return frames;
}

/** Gives a function that poses a skin on its clip's nodes, by linear blend skinning. */
export function skinner(
  clip: Clip,
  skin: Skin,
): (frames: readonly NodeFrame[], posed?: Float32Array) => Float32Array {
  const { positions: rest, nodes, weights } = skin;
  const inverses = framesOf(clip, (node) => node.rest, FILE_SPACE).map(({ basis, origin }) =>
    [...IDENTITY_BASIS, vec3.scale(origin, -1)].map((column) => intoBasis(basis, column)),
  );
  /** For each node, the four columns of the map from the rest pose. */
  const maps = new Float64Array(12 * inverses.length);
  return (frames, posed = new Float32Array(rest.length)) => {
    frames.forEach(({ basis, origin }, node) => {
      const [x, y, z, shift] = inverses[node].map((column) => outOfBasis(basis, column));
      maps.set([...x, ...y, ...z, ...vec3.add(origin, shift)], 12 * node);
    });
    posed.fill(0);
    for (let vertex = 0; 3 * vertex < rest.length; vertex++) {
      const x = rest[3 * vertex];
      const y = rest[3 * vertex + 1];
      const z = rest[3 * vertex + 2];
      for (let slot = 4 * vertex; slot < 4 * vertex + 4; slot++) {
        if (weights[slot] === 0) continue;
        for (let k = 0, at = 12 * nodes[slot]; k < 3; k++, at++) {
          posed[3 * vertex + k] +=
            weights[slot] * (maps[at] * x + maps[at + 3] * y + maps[at + 6] * z + maps[at + 9]);
        }
      }
    }
    return posed;
  };
}
