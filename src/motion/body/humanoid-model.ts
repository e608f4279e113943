import { LANDMARKS, SEGMENT_ENDS } from "../../anatomy/landmarks.ts";
import { lengthOf, type FourLimbs } from "../../anatomy/mapping/by-shape.ts";
import { best, directionIn, meanOf, median, quantile } from "../../anatomy/mapping/skeleton.ts";
import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { Snapshot } from "../../anatomy/mapping/snapshot.ts";
import { SIDES, type Roles } from "../../anatomy/roles.ts";
import {
  segmentOf,
  trunkOf,
  type Segment,
  type SegmentName,
  type Sex,
} from "../../anatomy/segments.ts";
import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { findFoot } from "./foot.ts";
import type { Leg, TouchKind } from "./kinematics.ts";
import { anchorBeside, anchorIn, axisOn } from "./model.ts";
import type { Anchor, BodyModel, ModelPart, ModelPoint } from "./model.ts";

/** From each kind of point to the skin, as a share of the body's height. */
const FLESH = {
  heel: 0.012,
  toe: 0.012,
  hand: 0.015,
  knee: 0.03,
  elbow: 0.022,
  seat: 0.055,
  back: 0.06,
  head: 0.055,
};

export interface Humanoid {
  readonly skeleton: Skeleton;
  readonly roles: Roles;
  readonly limbs: FourLimbs;
}

const tops = (pair: FourLimbs["legs"]): number[] => pair.map((limb) => limb[0]);

function trunkIn({ positions }: Snapshot, { legs, arms }: FourLimbs): number {
  const [hips, shoulders] = [legs, arms].map((pair) =>
    meanOf(tops(pair).map((top) => positions[top])),
  );
  return vec3.distance(hips, shoulders);
}

/** A bent back is shorter, so this is near the longest that it gets. */
function trunkLength({ poses }: Skeleton, limbs: FourLimbs): number {
  return quantile(
    poses.map((pose) => trunkIn(pose, limbs)),
    0.8,
  );
}

/** In the file's unit, from the legs and trunk: rigs differ in how they mark heads and soles. */
export function statureOf(skeleton: Skeleton, limbs: FourLimbs): number {
  const { positions } = skeleton.rest;
  const bones = limbs.legs.flatMap(([hip, knee, ankle]) => [
    [hip, knee],
    [knee, ankle],
  ]);
  const restLegs = bones.reduce(
    (sum, [a, b]) => sum + vec3.distance(positions[a], positions[b]),
    0,
  );
  const atRest = restLegs / 2 + trunkIn(skeleton.rest, limbs);
  const legs = lengthOf(skeleton, limbs.legs[0]) + lengthOf(skeleton, limbs.legs[1]);
  const inMotion = legs / 2 + trunkLength(skeleton, limbs);
  // The rest pose gives every take of a file one size, if it is the body that moves.
  const length = Math.abs(atRest / inMotion - 1) < 0.15 ? atRest : inMotion;
  return length / (LANDMARKS.shoulder[1] - LANDMARKS.ankle[1]);
}

function usualLength(name: SegmentName): number {
  const [from, to] = SEGMENT_ENDS[name];
  return vec3.distance(LANDMARKS[from], LANDMARKS[to]);
}

/** The joint next after `node` that goes on in `direction`, or else a point `length` that way. */
function endOf(
  skeleton: Skeleton,
  node: number,
  direction: (pose: Snapshot) => Vec3,
  length: number,
): Anchor {
  const isApart = (joint: number): boolean => skeleton.distance(node, joint) > 0.2 * length;
  const next = skeleton
    .below(node)
    .filter((joint) => isApart(joint) && !isApart(skeleton.parent(joint)!));
  const agreement = (joint: number): number =>
    median(
      skeleton.poses.map((pose) => vec3.dot(directionIn(pose, [node], [joint]), direction(pose))),
    );
  const end = best(next, agreement);
  if (end !== undefined && agreement(end) > 0.75) return { node: end };
  return anchorBeside(skeleton.poses, node, (pose) => vec3.scale(direction(pose), length));
}

/** De Leva's segments on a humanoid's bones. `scale` is in metres a unit. */
export function humanoidModel(
  { skeleton, roles, limbs }: Humanoid,
  sex: Sex,
  scale: number,
  up: ReadonlyVec3,
): BodyModel {
  const height = statureOf(skeleton, limbs);
  const [parts, points]: [ModelPart[], ModelPoint[]] = [[], []];
  const [hips, shoulders] = [tops(limbs.legs), tops(limbs.arms)];
  const at = (node: number): Anchor => ({ node });

  function addPart(
    name: string,
    node: number,
    segment: Segment,
    ends: Anchor[][],
    length: number,
  ): void {
    const { mass, center, sagittal, transverse, longitudinal } = segment;
    const middle = (pose: Snapshot, end: number) =>
      meanOf(ends[end].map((anchor) => anchorIn(pose, anchor)));
    const weights = [1 - center, center];
    parts.push({
      name,
      node,
      share: mass,
      anchors: ends.flatMap((end, i) =>
        end.map((anchor) => [anchor, weights[i] / end.length] as const),
      ),
      axis: axisOn(skeleton, node, (pose) => vec3.subtract(middle(pose, 1), middle(pose, 0))),
      across: ((sagittal ** 2 + transverse ** 2) / 2) * (length * scale) ** 2,
      along: (longitudinal * length * scale) ** 2,
    });
  }
  function addBone(name: string, segment: SegmentName, node: number, end: Anchor): void {
    const isLong = segment !== "hand" && segment !== "foot";
    const length = isLong ? skeleton.distance(node, end.node) : usualLength(segment) * height;
    addPart(name, node, segmentOf(segment, sex), [[at(node)], [end]], length);
  }
  function addPoint(
    name: string,
    kind: TouchKind & keyof typeof FLESH,
    anchor: Anchor,
    part = name,
  ): void {
    points.push({ name, kind, part, radius: FLESH[kind] * height * scale, ...anchor });
  }
  const between = (node: number, anchors: Anchor[]): Anchor =>
    anchorBeside(skeleton.poses, node, (pose) =>
      vec3.subtract(meanOf(anchors.map((anchor) => anchorIn(pose, anchor))), pose.positions[node]),
    );

  const legs = SIDES.map((side, i): Leg => {
    const [hip, knee, ankle] = limbs.legs[i];
    const [shoulder, elbow, wrist] = limbs.arms[i];
    const name = `${side}Foot`;
    const detached = !skeleton.holds(knee, ankle);
    const leg = { name, side, hip, knee, ankle, toes: roles[`${side}Toes`], detached };
    const foot = findFoot(skeleton, leg, height, up, (pose) =>
      directionIn(pose, [hips[1]], [hips[0]]),
    );
    const forearm = (pose: Snapshot): Vec3 => directionIn(pose, [elbow], [wrist]);
    const knuckle = endOf(skeleton, wrist, forearm, usualLength("hand") * height);
    addBone(`${side}UpperArm`, "upperArm", shoulder, at(elbow));
    addBone(`${side}Forearm`, "forearm", elbow, at(wrist));
    addBone(`${side}Hand`, "hand", wrist, knuckle);
    addBone(`${side}Thigh`, "thigh", hip, at(knee));
    addBone(`${side}Shank`, "shank", knee, at(ankle));
    addBone(name, "foot", ankle, foot.tip);
    addPoint(`${side}Heel`, "heel", foot.heel, name);
    addPoint(`${side}Toe`, "toe", foot.ball, name);
    addPoint(`${side}ToeTip`, "toe", foot.tip, name);
    addPoint(`${side}Hand`, "hand", knuckle);
    addPoint(`${side}Knee`, "knee", at(knee));
    addPoint(`${side}Elbow`, "elbow", at(elbow));
    return leg;
  });

  // The trunk twists and bends, so half of it turns with each end.
  const [pelvis, chest] = [roles.hips!, roles.chest!];
  const half = { ...trunkOf(sex), mass: trunkOf(sex).mass / 2 };
  const trunkEnds = [shoulders.map(at), hips.map(at)];
  addPart("lowerTrunk", pelvis, half, trunkEnds, trunkLength(skeleton, limbs));
  addPart("upperTrunk", chest, half, trunkEnds, trunkLength(skeleton, limbs));
  addPoint("seat", "seat", between(pelvis, hips.map(at)));
  addPoint("back", "back", between(chest, shoulders.map(at)));

  const head = roles.head ?? roles.neck ?? chest;
  const rising = (pose: Snapshot): Vec3 => directionIn(pose, hips, shoulders);
  const above = (share: number): Anchor =>
    anchorBeside(skeleton.poses, head, (pose) => {
      const neck = meanOf(shoulders.map((shoulder) => pose.positions[shoulder]));
      return vec3.subtract(
        vec3.addScaled(neck, rising(pose), share * height),
        pose.positions[head],
      );
    });
  const [crown, base] =
    roles.head === undefined
      ? [1, LANDMARKS.neck[1]].map((level) => above(level - LANDMARKS.shoulder[1]))
      : [endOf(skeleton, head, rising, 0.09 * height), at(head)];
  addPart("head", head, segmentOf("head", sex), [[crown], [base]], usualLength("head") * height);
  addPoint("head", "head", between(head, [crown, base]));
  return { parts, points: withSoles(points, skeleton.poses, scale, up), legs };
}

/** Many rigs have their toe joints on the ground, at height 0, with less sole under them or none. */
function withSoles(
  points: readonly ModelPoint[],
  poses: readonly Snapshot[],
  scale: number,
  up: ReadonlyVec3,
): ModelPoint[] {
  const soles = points.filter(({ kind }) => kind === "heel" || kind === "toe");
  const lows = poses.map((pose) =>
    Math.min(...soles.map((point) => vec3.dot(anchorIn(pose, point), up))),
  );
  const usual = soles[0].radius;
  const standing = lows.map((low) => scale * low).filter((low) => low > -usual / 4 && low < usual);
  const radius = standing.length > lows.length / 4 ? Math.max(median(standing), 0) : usual;
  return points.map((point) => (soles.includes(point) ? { ...point, radius } : point));
}
