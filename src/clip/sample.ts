import { quat, vec3, type Quat, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import type { Clip, ClipNode, Pose, Track } from "./clip.ts";
import { quatAt, vec3At } from "./packed.ts";

/**
 * A node's pose relative to its parent, at any time in seconds.
 *
 * @example
 * samplePose(clip.nodes[0], 1.5).position;
 */
export function samplePose({ rest, tracks }: ClipNode, time: number): Pose {
  return {
    position: tracks.position ? sampleVector(tracks.position, time) : rest.position,
    rotation: tracks.rotation ? sampleRotation(tracks.rotation, time) : rest.rotation,
    scale: tracks.scale ? sampleVector(tracks.scale, time) : rest.scale,
  };
}

/**
 * Where a point that is fixed to a node is in the world: by default, the node's origin.
 *
 * @example
 * sampleWorldPoint(clip, clip.nodes[0], 1.5, [0.5, 0.5, 0.5]); // a corner of a 1 m cube
 */
export function sampleWorldPoint(
  clip: Clip,
  node: ClipNode,
  time: number,
  pointLocal: ReadonlyVec3 = [0, 0, 0],
): Vec3 {
  let point: Vec3 = [...pointLocal];
  for (const link of lineage(clip, node)) {
    const { position, rotation, scale } = samplePose(link, time);
    const scaled = point.map((length, axis) => length * scale[axis]) as Vec3;
    point = vec3.add(position, quat.rotate(rotation, scaled));
  }
  return point;
}

/**
 * Whether a node and every node above it is there at a time.
 *
 * @example
 * clip.nodes.filter((node) => isPresent(clip, node, 1.5));
 */
export function isPresent(clip: Clip, node: ClipNode, time: number): boolean {
  return lineage(clip, node).every(
    ({ presence }) => presence?.some(({ start, end }) => start <= time && time < end) ?? true,
  );
}

/** The node, its parent, and so on up to the root. */
function lineage(clip: Clip, node: ClipNode): ClipNode[] {
  const links = [node];
  for (let index = node.parent; index !== undefined; index = clip.nodes[index].parent) {
    links.push(clip.nodes[index]);
  }
  return links;
}

export function sampleVector({ times, values }: Track, time: number): Vec3 {
  const { before, after, blend } = keysAround(times, time);
  return vec3.lerp(vec3At(values, 3 * before), vec3At(values, 3 * after), blend);
}

function sampleRotation({ times, values }: Track, time: number): Quat {
  const { before, after, blend } = keysAround(times, time);
  return quat.slerp(quatAt(values, 4 * before), quatAt(values, 4 * after), blend);
}

function keysAround(times: Float64Array, time: number) {
  let before = 0;
  let after = times.length - 1;
  if (time <= times[before]) return { before, after: before, blend: 0 };
  if (time >= times[after]) return { before: after, after, blend: 0 };
  while (after - before > 1) {
    const middle = (before + after) >>> 1;
    if (times[middle] <= time) before = middle;
    else after = middle;
  }
  return { before, after, blend: (time - times[before]) / (times[after] - times[before]) };
}
