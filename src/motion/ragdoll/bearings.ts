import { meanOf } from "../../anatomy/mapping/skeleton.ts";
import { quat, vec3, type Quat, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { DollJoint, SkeletonPose } from "./doll.ts";

/** The sine of a bend that is clearly meant, and no locked joint's slight overreach. */
const CLEAR_BEND = 0.15;

/** A pose to hand over, and others of the same skeleton that show how its joints work. */
export interface Poses {
  readonly pose: SkeletonPose;
  readonly samples: readonly SkeletonPose[];
}

export const towards = (pose: SkeletonPose, from: number, to: number): Vec3 =>
  vec3.normalize(vec3.subtract(pose(to).position, pose(from).position));

/** The rotation that takes Y along `up`, and X as near as may be to `left`. */
export function axesOf(up: ReadonlyVec3, left: ReadonlyVec3): Quat {
  const tilt = quat.between(vec3.Y, up);
  const [x, , z] = quat.rotate(quat.conjugate(tilt), left);
  return quat.multiply(tilt, quat.fromAxisAngle(vec3.Y, Math.atan2(-z, x)));
}

/** A vector's mean as `node` sees it, turned to where the node is at the hand-over. */
export function usually(
  { pose, samples }: Poses,
  node: number,
  vector: (pose: SkeletonPose) => ReadonlyVec3,
): Vec3 {
  const local = samples.map((sample) =>
    quat.rotate(quat.conjugate(sample(node).rotation), vector(sample)),
  );
  return quat.rotate(pose(node).rotation, meanOf(local));
}

/** The axis about which a knee or an elbow closes: as it is seen to bend or, if never, `guess`. */
export function bendAxis(
  poses: Poses,
  [upper, middle, end]: readonly [number, number, number],
  guess: (pose: SkeletonPose) => ReadonlyVec3,
): Vec3 {
  const bend = (pose: SkeletonPose): Vec3 =>
    vec3.cross(towards(pose, upper, middle), towards(pose, middle, end));
  const bent = poses.samples.filter((sample) => vec3.length(bend(sample)) > CLEAR_BEND);
  const usual =
    bent.length > 0
      ? usually({ ...poses, samples: bent }, upper, bend)
      : usually(poses, upper, guess);
  const now = bend(poses.pose);
  const axis = vec3.length(now) > 2 * CLEAR_BEND && vec3.dot(now, usual) > 0 ? now : usual;
  return quat.rotate(axesOf(towards(poses.pose, upper, middle), axis), vec3.X);
}

/** A hinge that has turned `from` to `to`. Its range is widened to hold that, or it would snap. */
export function hingeOf(
  axis: Vec3,
  from: ReadonlyVec3,
  to: ReadonlyVec3,
  [low, high]: readonly number[],
): DollJoint {
  const angle = Math.atan2(vec3.dot(vec3.cross(from, to), axis), vec3.dot(from, to));
  const limits = [
    Math.max(-Math.PI, Math.min(0, low - angle)),
    Math.min(Math.PI, Math.max(0, high - angle)),
  ] as const;
  return { type: "hinge", axis, limits };
}

/** Takes X to Y. */
export const QUARTER_TURN = quat.fromAxisAngle(vec3.Z, Math.PI / 2);

/** A ball joint between axes that have the bone along Y, widened to hold the pose that it is in. */
export function ballOf(middle: Quat, bone: Quat, swing: number, twist: number): DollJoint {
  const [x, y, z, w] = quat.multiply(quat.conjugate(middle), bone);
  // Rigs differ in how a bone is rolled, so a twist beyond the range moves the range.
  const turned = 2 * Math.atan(y / w) || 0;
  const excess = Math.sign(turned) * Math.max(0, Math.abs(turned) - twist);
  const untwisted = quat.multiply(bone, quat.fromAxisAngle(vec3.Y, -excess));
  return {
    type: "ball",
    frames: [quat.multiply(middle, QUARTER_TURN), quat.multiply(untwisted, QUARTER_TURN)],
    swing: Math.max(swing, 2 * Math.atan2(Math.hypot(x, z), Math.hypot(y, w))),
    twist,
  };
}
