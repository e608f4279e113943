import type { NestedPose, Pose } from "../clip/clip.ts";
import { poseAt, quatAt } from "../clip/packed.ts";
import { type Frame, POSE_SIZE } from "./simulation.ts";

/** The pose of the object at `index` of a frame. */
export function readPose(poses: Float64Array, index: number): Pose {
  const [x, y, z, qx, qy, qz, qw, sx, sy, sz] = poses.subarray(index * POSE_SIZE);
  return { position: [x, y, z], rotation: [qx, qy, qz, qw], scale: [sx, sy, sz] };
}

/** The same, with its inner rotation if it has one. */
export function readNestedPose({ objects, poses, inner }: Frame, index: number): NestedPose {
  const pose = poseAt(poses, index * POSE_SIZE);
  return inner && objects[index].look.squash ? { ...pose, inner: quatAt(inner, 4 * index) } : pose;
}

/** A frame's inner rotations, for objects that have none yet. */
export function unturned(count: number): Float64Array {
  return Float64Array.from({ length: 4 * count }, (_, i) => (i % 4 === 3 ? 1 : 0));
}

export function writePose(poses: Float64Array, index: number, pose: Pose): void {
  poses.set(pose.position, index * POSE_SIZE);
  poses.set(pose.rotation, index * POSE_SIZE + 3);
  poses.set(pose.scale, index * POSE_SIZE + 7);
}
