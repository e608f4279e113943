import type { ClipNode, Pose } from "../../clip/clip.ts";
import { quatAt, vec3At } from "../../clip/packed.ts";
import type { UpAxis } from "../../clip/take.ts";
import { quat, type Quat, type ReadonlyVec3, vec3, type Vec3 } from "../../math/index.ts";

/** Where a node is in the world. Its axes carry scale and shear; its rotation does not. */
interface Placement {
  readonly origin: ReadonlyVec3;
  readonly axes: readonly ReadonlyVec3[];
  readonly rotation: Quat;
}

export function uprightWorld(up: UpAxis): Placement {
  const axes = [vec3.X, vec3.Y, vec3.Z];
  const direction = vec3.scale(axes["xyz".indexOf(up.slice(-1))], up.startsWith("-") ? -1 : 1);
  const rotation = quat.between(direction, vec3.Y);
  return { origin: vec3.ZERO, axes: axes.map((axis) => quat.rotate(rotation, axis)), rotation };
}

export function poseAt(
  { rest, tracks: { position, rotation, scale } }: ClipNode,
  frame: number,
): Pose {
  return {
    position: position ? vec3At(position.values, 3 * frame) : rest.position,
    rotation: rotation ? quatAt(rotation.values, 4 * frame) : rest.rotation,
    scale: scale ? vec3At(scale.values, 3 * frame) : rest.scale,
  };
}

export function placeAll(
  nodes: readonly ClipNode[],
  world: Placement,
  poseOf: (node: ClipNode) => Pose,
): Placement[] {
  const placed: Placement[] = [];
  for (const node of nodes) {
    const above = node.parent === undefined ? world : placed[node.parent];
    const { position, rotation, scale } = poseOf(node);
    const axes = [
      combine(above.axes, quat.rotate(rotation, [scale[0], 0, 0])),
      combine(above.axes, quat.rotate(rotation, [0, scale[1], 0])),
      combine(above.axes, quat.rotate(rotation, [0, 0, scale[2]])),
    ];
    const origin = vec3.add(above.origin, combine(above.axes, position));
    placed.push({ origin, axes, rotation: rotationOf(axes) ?? above.rotation });
  }
  return placed;
}

function combine(axes: readonly ReadonlyVec3[], along: ReadonlyVec3): Vec3 {
  const inPlane = vec3.addScaled(vec3.scale(axes[0], along[0]), axes[1], along[1]);
  return vec3.addScaled(inPlane, axes[2], along[2]);
}

/** The rotation that keeps the direction of Y, along which most bones lie. None if it is flat. */
function rotationOf(axes: readonly ReadonlyVec3[]): Quat | undefined {
  const across = vec3.cross(axes[0], axes[1]);
  if (vec3.length(across) === 0) return undefined;
  const [y, z] = [vec3.normalize(axes[1]), vec3.normalize(across)];
  const x = vec3.cross(y, z);
  // Each is the quaternion times one of its own parts. A large part keeps the most digits.
  if (x[0] + y[1] + z[2] > 0) {
    return quat.normalize([y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]]);
  }
  if (x[0] > y[1] && x[0] > z[2]) {
    return quat.normalize([1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]]);
  }
  return y[1] > z[2]
    ? quat.normalize([x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]])
    : quat.normalize([z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]]);
}
