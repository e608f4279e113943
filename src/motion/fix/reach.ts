import { outOfBasis } from "../../clip/basis.ts";
import { clamp, quat, smoothstep, vec3, type ReadonlyVec3 } from "../../math/index.ts";
import type { Posture } from "./posture.ts";

/** A leg or an arm, for inverse kinematics. */
export interface Chain {
  /** The hip, each joint that bends, and the ankle. */
  readonly joints: readonly number[];
  /** For each joint, the nodes to turn: itself, and any below it that are parented elsewhere. */
  readonly carried: readonly (readonly number[])[];
  /** For each joint that bends, the axis that it bends about, in the axes of the joint above. */
  readonly hinges: readonly ReadonlyVec3[];
}

/** The share of its slack that a limb takes up exactly. Beyond, it eases, so a knee never snaps. */
const FREE_SLACK = 0.75;
/** Metres. Under unevenly scaled parents a turn is not rigid, and the solution is repeated. */
const TOLERANCE = 1e-6;
const MAX_ROUNDS = 8;
/** The sine of the bend below which a knee's own plane gives way to its usual hinge. */
const STRAIGHT = 0.1;
/** Metres of shortening over which a knee that is bent backward comes forward. */
const UNLOCK = 0.002;

/** The farthest from the hip that the ankle goes with no easing, given the joints' places. */
export function comfortableReach(points: readonly ReadonlyVec3[]): number {
  const span = vec3.distance(points[0], points[points.length - 1]);
  return span + FREE_SLACK * (fullLength(points) - span);
}

export function fullLength(points: readonly ReadonlyVec3[]): number {
  return points.slice(1).reduce((sum, point, i) => sum + vec3.distance(points[i], point), 0);
}

/**
 * Moves a chain's end by `offset` and turns it by the rotation vector `turn`. Bones keep their
 * lengths, and each knee bends in its own plane.
 */
export function reach(
  posture: Posture,
  chain: Chain,
  offset: ReadonlyVec3,
  turn: ReadonlyVec3,
): void {
  const { joints, carried } = chain;
  const last = joints.length - 1;
  const points = joints.map((joint) => posture.at(joint));
  const [hip, goal] = [points[0], vec3.add(points[last], offset)];
  const toGoal = vec3.subtract(goal, hip);
  const span = eased(vec3.length(toGoal), comfortableReach(points), fullLength(points));
  const reachable = vec3.addScaled(hip, vec3.normalize(toGoal), span);
  const before = posture.world(joints[last]).basis;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    if (vec3.distance(posture.at(joints[last]), reachable) < TOLERANCE) break;
    for (let knee = 1; knee < last; knee++) {
      const now = vec3.distance(hip, posture.at(joints[last]));
      bend(posture, chain, knee, now + (span - now) / (last - knee));
    }
    const swing = quat.between(vec3.subtract(posture.at(joints[last]), hip), toGoal);
    posture.turn(carried[0], hip, quat.toRotationVector(swing));
  }
  const after = posture.world(joints[last]).basis;
  const aim = quat.between(after[0], before[0]);
  const roll = angleAbout(vec3.normalize(before[0]), quat.rotate(aim, after[1]), before[1]);
  const restored = quat.multiply(quat.fromAxisAngle(before[0], roll), aim);
  const wanted = quat.multiply(quat.fromRotationVector(turn), restored);
  posture.turn(carried[last], posture.at(joints[last]), quat.toRotationVector(wanted));
}

function eased(distance: number, comfortable: number, full: number): number {
  const rest = full - comfortable;
  if (distance <= comfortable) return distance;
  return rest > 0 ? comfortable + rest * Math.tanh((distance - comfortable) / rest) : full;
}

/** Bends one joint until the ankle is `span` from the hip, or as near as it gets. */
function bend(posture: Posture, chain: Chain, index: number, span: number): void {
  const { joints, carried, hinges } = chain;
  const knee = posture.at(joints[index]);
  const upper = vec3.subtract(knee, posture.at(joints[0]));
  const lower = vec3.subtract(posture.at(joints[joints.length - 1]), knee);
  const hinge = vec3.normalize(
    outOfBasis(posture.world(joints[index - 1]).basis, hinges[index - 1]),
  );
  const plane = vec3.cross(vec3.normalize(upper), vec3.normalize(lower));
  const facing = vec3.scale(plane, vec3.dot(plane, hinge) < 0 ? -1 : 1);
  const axis = vec3.normalize(
    vec3.addScaled(facing, hinge, Math.max(0, STRAIGHT - vec3.length(plane))),
  );
  // span² = upper² + lower² + 2 (along + across cos angle)
  const along = vec3.dot(upper, axis) * vec3.dot(lower, axis);
  const across = vec3.length(vec3.cross(upper, axis)) * vec3.length(vec3.cross(lower, axis));
  if (across === 0) return;
  const product = (span * span - vec3.dot(upper, upper) - vec3.dot(lower, lower)) / 2;
  const wanted = Math.acos(clamp((product - along) / across, -1, 1));
  const angle = angleAbout(axis, upper, lower);
  let change = wanted - angle;
  if (angle < 0) {
    const shortening = vec3.length(vec3.add(upper, lower)) - span;
    const locked = angle > -2 * STRAIGHT;
    change -= 2 * wanted * (locked ? 1 - smoothstep(shortening, 0, UNLOCK) : 1);
  }
  posture.turn(carried[index], knee, vec3.scale(axis, change));
}

function angleAbout(axis: ReadonlyVec3, from: ReadonlyVec3, to: ReadonlyVec3): number {
  const cosine = vec3.dot(from, to) - vec3.dot(from, axis) * vec3.dot(to, axis);
  return Math.atan2(vec3.dot(axis, vec3.cross(from, to)), cosine);
}
