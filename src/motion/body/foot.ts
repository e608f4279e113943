import { best, directionIn, meanOf, type Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { Snapshot } from "../../anatomy/mapping/snapshot.ts";
import { intoBasis } from "../../clip/basis.ts";
import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Leg } from "./kinematics.ts";
import { anchorBeside, axisOn, type Anchor } from "./model.ts";

/** Shares of the body's height, from the ankle, for what a skeleton does not mark. */
const HEEL_BACK = 0.03;
const BALL_AHEAD = 0.075;
const SOLE_DOWN = 0.028;
const TOES_LENGTH = 0.035;

export interface Foot {
  readonly heel: Anchor;
  readonly ball: Anchor;
  readonly tip: Anchor;
}

/** Up, in the foot's own axes, when it is flat: which it is when the ankle is at its lowest. */
function soleNormal(skeleton: Skeleton, { knee, ankle }: Leg, up: ReadonlyVec3): Vec3 {
  const local = (pose: Snapshot, direction: ReadonlyVec3): Vec3 =>
    quat.rotate(quat.conjugate(pose.rotations[ankle]), direction);
  const shank = (pose: Snapshot): Vec3 => directionIn(pose, [ankle], [knee]);
  const usual = axisOn(skeleton, ankle, shank);
  const level = ({ positions }: Snapshot): number => vec3.dot(positions[ankle], up);
  const standing = skeleton.poses.filter((pose) => vec3.dot(local(pose, up), usual) > 0.75);
  const lowest = standing
    .sort((a, b) => level(a) - level(b))
    .slice(0, Math.ceil(standing.length / 4));
  const normals = lowest.map((pose) => local(pose, up));
  // The one that is most like the others, since a heel strike is as low as a flat foot.
  const middle = best(normals, (one) =>
    normals.reduce((sum, other) => sum - vec3.distance(one, other), 0),
  );
  if (middle) return middle;
  const atRest = local(skeleton.rest, shank(skeleton.rest));
  return vec3.dot(atRest, usual) > 0.6 ? atRest : usual;
}

/** `height` is the body's, in the file's unit, and `left` is the way across its hips. */
export function findFoot(
  skeleton: Skeleton,
  leg: Leg,
  height: number,
  up: ReadonlyVec3,
  left: (pose: Snapshot) => Vec3,
): Foot {
  const { ankle, toes } = leg;
  const { poses } = skeleton;
  const normal = soleNormal(skeleton, leg, up);
  const farthest = (top: number): number | undefined =>
    best(
      skeleton.below(top).filter((node) => skeleton.distance(top, node) > 0.01 * height),
      (node) => skeleton.distance(ankle, node),
    );
  const marked = toes ?? farthest(ankle);
  const toMark = ({ positions, rotations }: Snapshot, node: number): Vec3 =>
    quat.rotate(quat.conjugate(rotations[ankle]), vec3.subtract(positions[node], positions[ankle]));
  const reach =
    marked === undefined ? vec3.ZERO : meanOf(poses.map((pose) => toMark(pose, marked)));
  const flat = vec3.subtract(reach, vec3.project(reach, normal));
  const isMarked = marked !== undefined && vec3.length(flat) > 0.015 * height;
  const ahead = vec3.normalize(isMarked ? flat : vec3.cross(axisOn(skeleton, ankle, left), normal));
  const drop = isMarked ? -vec3.dot(reach, normal) : SOLE_DOWN * height;
  const onSole = (forward: number): Anchor => {
    const shift = vec3.addScaled(vec3.scale(ahead, forward), normal, -drop);
    return anchorBeside(poses, ankle, (pose) => quat.rotate(pose.rotations[ankle], shift));
  };
  const heel = onSole(-HEEL_BACK * height);
  if (!isMarked) {
    return {
      heel,
      ball: onSole(BALL_AHEAD * height),
      tip: onSole((BALL_AHEAD + TOES_LENGTH) * height),
    };
  }
  if (toes === undefined)
    return { heel, ball: onSole(0.7 * vec3.length(flat)), tip: { node: marked } };
  const end = farthest(toes);
  const onward = (pose: Snapshot): Vec3 =>
    intoBasis(
      pose.bases[toes],
      quat.rotate(pose.rotations[ankle], vec3.scale(ahead, TOES_LENGTH * height)),
    );
  const flattest = best(poses, (pose) => -vec3.dot(pose.positions[ankle], up))!;
  const tip = end === undefined ? { node: toes, offset: onward(flattest) } : { node: end };
  return { heel, ball: { node: toes }, tip };
}
