import { childBasis, IDENTITY_BASIS, outOfBasis, type Basis } from "../../clip/basis.ts";
import type { ClipNode } from "../../clip/clip.ts";
import { localPose } from "../../clip/local-pose.ts";
import { quat, vec3, type Quat, type Vec3 } from "../../math/index.ts";

/** Every node's place in the file's space at one moment. */
export interface Snapshot {
  readonly positions: readonly Vec3[];
  readonly rotations: readonly Quat[];
  readonly bases: readonly Basis[];
}

export function snapshotOf(nodes: readonly ClipNode[], frame?: number): Snapshot {
  const [positions, rotations, bases]: [Vec3[], Quat[], Basis[]] = [[], [], []];
  for (const node of nodes) {
    const { parent } = node;
    const pose = localPose(node, frame);
    const isRoot = parent === undefined;
    const basis = isRoot ? IDENTITY_BASIS : bases[parent];
    const origin = isRoot ? vec3.ZERO : positions[parent];
    positions.push(vec3.add(origin, outOfBasis(basis, pose.position)));
    rotations.push(quat.multiply(isRoot ? quat.IDENTITY : rotations[parent], pose.rotation));
    bases.push(childBasis(basis, pose));
  }
  return { positions, rotations, bases };
}
