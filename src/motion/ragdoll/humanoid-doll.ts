import { LANDMARKS, SEGMENT_ENDS } from "../../anatomy/landmarks.ts";
import { meanOf, type Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { Roles, Side } from "../../anatomy/roles.ts";
import { segmentOf, type Sex } from "../../anatomy/segments.ts";
import { quat, vec3, type Quat, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { DEGREE } from "../../math/trigonometry.ts";
import { middleOf } from "../../rigs/ragdoll/posture.ts";
import { BONES, type Bone, type JointedBone } from "../../rigs/ragdoll/skeleton.ts";
import {
  axesOf,
  ballOf,
  bendAxis,
  hingeOf,
  QUARTER_TURN,
  towards,
  usually,
  type Poses,
} from "./bearings.ts";
import type { DollJoint, DollPart, DollShape, SkeletonPose } from "./doll.ts";

export interface HumanoidBuild extends Poses {
  readonly hierarchy: Pick<Skeleton, "holds">;
  readonly roles: Roles;
  readonly root: number;
  readonly height: number;
  readonly mass: number;
  readonly sex: Sex;
  /** Where the touch point of this name is at the hand-over. */
  readonly point: (name: string) => Vec3;
}

/** A segment's node and ends, and its axes: those of a standing body, with X left and Y up. */
interface Site {
  readonly node: number;
  readonly ends: readonly [ReadonlyVec3, ReadonlyVec3];
  readonly axes: Quat;
}

const middle = (pose: SkeletonPose, nodes: readonly number[]): Vec3 =>
  meanOf(nodes.map((node) => pose(node).position));

/** The ways that the body points. `handedness` is -1 if its left bones are on its right. */
function compassOf(build: HumanoidBuild) {
  const { roles, point } = build;
  const hips = [roles.rightUpperLeg!, roles.leftUpperLeg!];
  const shoulders = [roles.rightUpperArm!, roles.leftUpperArm!];
  const up = (pose: SkeletonPose): Vec3 =>
    vec3.normalize(vec3.subtract(middle(pose, shoulders), middle(pose, hips)));
  const votes = (["left", "right"] as const).map((side) => {
    const toes = vec3.normalize(vec3.subtract(point(`${side}Toe`), point(`${side}Heel`)));
    const shank = towards(build.pose, roles[`${side}LowerLeg`]!, roles[`${side}Foot`]!);
    return vec3.dot(vec3.cross(toes, shank), towards(build.pose, hips[0], hips[1]));
  });
  const handedness = votes[0] + votes[1] < -0.5 ? -1 : 1;
  const left = (pose: SkeletonPose, [a, b]: number[]): Vec3 =>
    vec3.scale(towards(pose, a, b), handedness);
  return { hips, shoulders, up, left, handedness };
}

type Compass = ReturnType<typeof compassOf>;

function trunkSites(
  build: HumanoidBuild,
  { hips, shoulders, up, left }: Compass,
): Record<string, Site> {
  const { pose, roles, root, hierarchy, height } = build;
  // A bone that would drag limbs along that are not its own stays stiff.
  const free = (node: number | undefined, limbs: number[]): number | undefined =>
    node === undefined || limbs.some((limb) => hierarchy.holds(node, limb)) ? undefined : node;
  const waist = free(roles.spine, hips) ?? root;
  const chest = free(roles.chest, hips) ?? waist;
  const neck = free(roles.neck, shoulders) ?? free(roles.head, shoulders) ?? chest;
  const [low, high] = [middle(pose, hips), middle(pose, shoulders)];
  const level = (y: number): Vec3 =>
    vec3.lerp(low, high, (y - LANDMARKS.midHip[1]) / (LANDMARKS.shoulder[1] - LANDMARKS.midHip[1]));
  const axesOn = (node: number, pair: number[]): Quat =>
    axesOf(
      usually(build, node, up),
      usually(build, node, (sample) => left(sample, pair)),
    );
  const trunk = (node: number, pair: number[], segment: keyof typeof SEGMENT_ENDS): Site => {
    const [top, bottom] = SEGMENT_ENDS[segment].map((end) => level(LANDMARKS[end][1]));
    return { node, ends: [top, bottom], axes: axesOn(node, pair) };
  };
  const headAxes = axesOn(neck, shoulders);
  const half = quat.rotate(headAxes, [0, ((1 - LANDMARKS.neck[1]) * height) / 2, 0]);
  const skull = build.point("head");
  return {
    pelvis: trunk(root, hips, "lowerTrunk"),
    abdomen: trunk(waist, hips, "middleTrunk"),
    chest: trunk(chest, shoulders, "upperTrunk"),
    head: { node: neck, ends: [vec3.add(skull, half), vec3.subtract(skull, half)], axes: headAxes },
  };
}

function limbSites(build: HumanoidBuild, compass: Compass, side: Side): Record<string, Site> {
  const { pose, roles, point } = build;
  const arm = [
    roles[`${side}UpperArm`]!,
    roles[`${side}LowerArm`]!,
    roles[`${side}Hand`]!,
  ] as const;
  const leg = [
    roles[`${side}UpperLeg`]!,
    roles[`${side}LowerLeg`]!,
    roles[`${side}Foot`]!,
  ] as const;
  const knee = bendAxis(build, leg, (sample) => compass.left(sample, compass.hips));
  const elbow = bendAxis(build, arm, (sample) => {
    const forward = vec3.cross(compass.left(sample, compass.shoulders), compass.up(sample));
    return vec3.cross(towards(sample, arm[0], arm[1]), forward);
  });
  const hanging = (node: number, end: ReadonlyVec3, left: ReadonlyVec3): Site => {
    const { position } = pose(node);
    return { node, ends: [position, end], axes: axesOf(vec3.subtract(position, end), left) };
  };
  const armLeft = vec3.scale(elbow, -1);
  const [heel, ball, tip] = ["Heel", "Toe", "ToeTip"].map((name) => point(side + name));
  const ahead = vec3.normalize(vec3.subtract(ball, heel));
  const instep = vec3.subtract(pose(leg[2]).position, heel);
  const rise = vec3.subtract(instep, vec3.project(instep, ahead));
  // An ankle that is level with the sole does not say which way is up.
  const footUp = vec3.length(rise) > 0.01 * build.height ? rise : vec3.cross(ahead, knee);
  const toes = vec3.addScaled(ball, ahead, vec3.distance(ball, tip));
  return {
    [`${side}UpperArm`]: hanging(arm[0], pose(arm[1]).position, armLeft),
    [`${side}Forearm`]: hanging(arm[1], pose(arm[2]).position, armLeft),
    [`${side}Hand`]: hanging(arm[2], point(`${side}Hand`), armLeft),
    [`${side}Thigh`]: hanging(leg[0], pose(leg[1]).position, knee),
    [`${side}Shank`]: hanging(leg[1], pose(leg[2]).position, knee),
    [`${side}Foot`]: {
      node: leg[2],
      ends: [heel, toes],
      axes: axesOf(footUp, vec3.cross(footUp, ahead)),
    },
  };
}

function jointOf(bone: JointedBone, own: Site, parent: Site): DollJoint {
  if (own.node === parent.node) return { type: "fixed" };
  const { along, toward, range } = bone.joint;
  if ("bend" in range) {
    const axis = quat.rotate(parent.axes, vec3.cross(along, toward));
    const [from, to] = [parent, own].map(({ axes }) => quat.rotate(axes, along));
    return hingeOf(
      axis,
      from,
      to,
      range.bend.map((angle) => angle * DEGREE),
    );
  }
  const cone = quat.multiply(parent.axes, middleOf(bone, range));
  return ballOf(cone, own.axes, range.swing * DEGREE, range.twist * DEGREE);
}

function solidOf(
  { form, segment }: Bone,
  { ends, axes }: Site,
  { height, mass: whole, sex }: HumanoidBuild,
) {
  const length = vec3.distance(...ends);
  const [from, to] = SEGMENT_ENDS[segment];
  const usual = vec3.distance(LANDMARKS[from], LANDMARKS[to]) * height;
  const { mass: share, center, sagittal, transverse, longitudinal } = segmentOf(segment, sex);
  const mass = share * whole;
  const radii = {
    limb: [transverse, longitudinal, sagittal],
    trunk: [longitudinal, transverse, sagittal],
    box: [transverse, sagittal, longitudinal],
  }[form.type];
  // The radii of gyration of a trunk or a hand go with its girth, not with where a rig ends it.
  const size = form.type === "limb" ? Math.max(length, usual) : usual;
  const stretch = form.type === "trunk" ? 0 : length - usual;
  const shape: DollShape =
    form.type === "box"
      ? {
          type: "box",
          size: [form.size[0] * height, form.size[1] * height, Math.max(length, usual / 2)],
        }
      : {
          type: "capsule",
          radius: form.radius * height,
          height: Math.max(0.01 * height, (form.length - 2 * form.radius) * height + stretch),
        };
  // A foot's ends are near its sole.
  const shift = form.type === "box" ? form.size[1] / 4 : (form.shift ?? 0);
  return {
    shape,
    position: vec3.add(vec3.lerp(...ends, 0.5), quat.rotate(axes, [0, shift * height, 0])),
    rotation: form.type === "trunk" ? quat.multiply(axes, QUARTER_TURN) : axes,
    mass,
    center: vec3.lerp(...ends, center),
    inertia: radii.map((radius) => mass * (radius * size) ** 2) as Vec3,
  };
}

/** The ragdoll rig's 16 parts, with its shapes and ranges, fitted to a humanoid's bones. */
export function humanoidParts(build: HumanoidBuild): DollPart[] {
  const compass = compassOf(build);
  const sites = {
    ...trunkSites(build, compass),
    ...limbSites(build, compass, "left"),
    ...limbSites(build, compass, "right"),
  };
  return BONES.map((bone) => {
    const { name, joint } = bone;
    const site = sites[name];
    const link = joint && {
      parent: BONES.findIndex((other) => other.name === joint.parent),
      joint: jointOf(
        { ...bone, joint, side: bone.side * compass.handedness },
        site,
        sites[joint.parent],
      ),
      torque: joint.torque * build.mass * build.height,
    };
    return { name, node: site.node, ...solidOf(bone, site, build), link };
  });
}
