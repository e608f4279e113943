import type { Pose } from "../clip/clip.ts";
import { POSE_SIZE } from "./simulation.ts";

/** The pose of the object at `index` of a frame. */
export function readPose(poses: Float64Array, index: number): Pose {
  const [x, y, z, qx, qy, qz, qw, sx, sy, sz] = poses.subarray(index * POSE_SIZE);
  return { position: [x, y, z], rotation: [qx, qy, qz, qw], scale: [sx, sy, sz] };
}

export function writePose(poses: Float64Array, index: number, pose: Pose): void {
  poses.set(pose.position, index * POSE_SIZE);
  poses.set(pose.rotation, index * POSE_SIZE + 3);
  poses.set(pose.scale, index * POSE_SIZE + 7);
}
