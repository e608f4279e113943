import {
  type Basis,
  childBasis,
  IDENTITY_BASIS,
  outOfBasis,
  rotationOnto,
} from "../../clip/basis.ts";
import { type ClipNode, IDENTITY_POSE, type Pose } from "../../clip/clip.ts";
import type { UpAxis } from "../../clip/take.ts";
import { quat, type Quat, type ReadonlyVec3, vec3 } from "../../math/index.ts";

/** Where a node is in the world. Its axes carry scale and shear; its rotation does not. */
interface Placement {
  readonly origin: ReadonlyVec3;
  readonly axes: Basis;
  readonly rotation: Quat;
}

export function uprightWorld(up: UpAxis): Placement {
  const direction = vec3.scale(
    IDENTITY_BASIS["xyz".indexOf(up.slice(-1))],
    up.startsWith("-") ? -1 : 1,
  );
  const rotation = quat.between(direction, vec3.Y);
  const axes = childBasis(IDENTITY_BASIS, { ...IDENTITY_POSE, rotation });
  return { origin: vec3.ZERO, axes, rotation };
}

export function placeAll(
  nodes: readonly ClipNode[],
  world: Placement,
  poseOf: (node: ClipNode) => Pose,
): Placement[] {
  const placed: Placement[] = [];
  for (const node of nodes) {
    const above = node.parent === undefined ? world : placed[node.parent];
    const pose = poseOf(node);
    const axes = childBasis(above.axes, pose);
    const origin = vec3.add(above.origin, outOfBasis(above.axes, pose.position));
    placed.push({ origin, axes, rotation: rotationOf(axes) ?? above.rotation });
  }
  return placed;
}

/** The rotation that keeps the direction of Y, along which most bones lie. None if it is flat. */
function rotationOf(axes: Basis): Quat | undefined {
  const across = vec3.cross(axes[0], axes[1]);
  if (vec3.length(across) === 0) return undefined;
  const [y, z] = [vec3.normalize(axes[1]), vec3.normalize(across)];
  return rotationOnto([vec3.cross(y, z), y, z]);
}
