import { segmentOf, type SegmentName } from "../../src/anatomy/segments.ts";
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from "../../src/math/index.ts";

/** In metres. The character stands on y = 0 and faces +Z, with its left hand towards +X. */
export const HEIGHT = 1.75;
export const LEG_BONE = 0.42;
export const ANKLE_TO_BALL: ReadonlyVec3 = [0, -0.08, 0.13];
export const HIP_SPREAD = 0.09;
export const SIDES = [
  { side: "Left", sign: 1 },
  { side: "Right", sign: -1 },
] as const;

type Row = [name: string, parent: string | undefined, offset: ReadonlyVec3];

/** In a T-pose, each joint followed by all that hang from it. */
const ROWS: Row[] = [
  ["Hips", undefined, [0, 0.98, 0]],
  ["Spine", "Hips", [0, 0.1, 0]],
  ["Spine1", "Spine", [0, 0.13, 0]],
  ["Spine2", "Spine1", [0, 0.13, 0]],
  ["Neck", "Spine2", [0, 0.15, 0]],
  ["Head", "Neck", [0, 0.06, 0]],
  ["Head_end", "Head", [0, 0.2, 0]],
  ...SIDES.flatMap(({ side, sign }): Row[] => [
    [`${side}Shoulder`, "Spine2", [0.04 * sign, 0.1, 0]],
    [`${side}Arm`, `${side}Shoulder`, [0.15 * sign, 0, 0]],
    [`${side}ForeArm`, `${side}Arm`, [0.28 * sign, 0, 0]],
    [`${side}Hand`, `${side}ForeArm`, [0.27 * sign, 0, 0]],
    [`${side}Hand_end`, `${side}Hand`, [0.16 * sign, 0, 0]],
  ]),
  ...SIDES.flatMap(({ side, sign }): Row[] => [
    [`${side}UpLeg`, "Hips", [HIP_SPREAD * sign, -0.06, 0]],
    [`${side}Leg`, `${side}UpLeg`, [0, -LEG_BONE, 0]],
    [`${side}Foot`, `${side}Leg`, [0, -LEG_BONE, 0]],
    [`${side}ToeBase`, `${side}Foot`, ANKLE_TO_BALL],
    [`${side}ToeBase_end`, `${side}ToeBase`, [0, 0, 0.07]],
  ]),
];

export const INDEX = Object.fromEntries(ROWS.map(([name], index) => [name, index]));

export const JOINTS = ROWS.map(([name, parent, offset]) => ({
  name,
  parent: parent === undefined ? undefined : INDEX[parent],
  offset,
  isTip: name.endsWith("_end"),
}));

/** Every joint's place and rotation in the world. */
export interface Figure {
  readonly points: readonly ReadonlyVec3[];
  readonly turns: readonly ReadonlyQuat[];
}

export function figureOf(root: ReadonlyVec3, turns: readonly ReadonlyQuat[]): Figure {
  const points: ReadonlyVec3[] = [];
  for (const { parent, offset } of JOINTS) {
    if (parent === undefined) points.push(root);
    else points.push(vec3.add(points[parent], quat.rotate(turns[parent], offset)));
  }
  return { points, turns };
}

export const REST = figureOf(
  JOINTS[0].offset,
  JOINTS.map(() => quat.IDENTITY),
);

/** De Leva's male segment, carried by one joint between two landmarks of the rest pose. */
function part(segment: SegmentName, joint: string, from: ReadonlyVec3, to: ReadonlyVec3) {
  const { mass, center, transverse } = segmentOf(segment, "male");
  return {
    joint: INDEX[joint],
    mass,
    centerLocal: vec3.subtract(vec3.lerp(from, to, center), rest(joint)),
    radius: transverse * vec3.distance(from, to),
  };
}

function rest(name: string, shift: ReadonlyVec3 = vec3.ZERO): ReadonlyVec3 {
  return vec3.add(REST.points[INDEX[name]], shift);
}

const PARTS = [
  part("head", "Head", rest("Head_end"), rest("Neck")),
  part("upperTrunk", "Spine2", rest("Neck"), rest("Spine1", [0, 0.05, 0])),
  part("middleTrunk", "Spine", rest("Spine1", [0, 0.05, 0]), rest("Spine", [0, -0.02, 0])),
  part("lowerTrunk", "Hips", rest("Spine", [0, -0.02, 0]), rest("Hips", [0, -0.06, 0])),
  ...SIDES.flatMap(({ side, sign }) => [
    part("upperArm", `${side}Arm`, rest(`${side}Arm`), rest(`${side}ForeArm`)),
    part("forearm", `${side}ForeArm`, rest(`${side}ForeArm`), rest(`${side}Hand`)),
    part("hand", `${side}Hand`, rest(`${side}Hand`), rest(`${side}Hand`, [0.086 * sign, 0, 0])),
    part("thigh", `${side}UpLeg`, rest(`${side}UpLeg`), rest(`${side}Leg`)),
    part("shank", `${side}Leg`, rest(`${side}Leg`), rest(`${side}Foot`)),
    part("foot", `${side}Foot`, rest(`${side}Foot`, [0, -0.05, -0.06]), rest(`${side}ToeBase_end`)),
  ]),
];

function partCenters({ points, turns }: Figure): ReadonlyVec3[] {
  return PARTS.map(({ joint, centerLocal }) =>
    vec3.add(points[joint], quat.rotate(turns[joint], centerLocal)),
  );
}

export function centerOf(figure: Figure): ReadonlyVec3 {
  return partCenters(figure).reduce(
    (sum, at, i) => vec3.addScaled(sum, at, PARTS[i].mass),
    vec3.ZERO,
  );
}

/** The moment of inertia for each kg, about the X axis through the centre of mass. */
export function pitchInertia(figure: Figure): number {
  const center = centerOf(figure);
  return partCenters(figure).reduce((sum, at, i) => {
    const [, y, z] = vec3.subtract(at, center);
    return sum + PARTS[i].mass * (y * y + z * z + PARTS[i].radius ** 2);
  }, 0);
}

/** Angular momentum for each kg about that axis, times the short time between two figures. */
export function pitchSwept(before: Figure, after: Figure): number {
  const [from, to] = [before, after].map((figure) => {
    const center = centerOf(figure);
    return partCenters(figure).map((at) => vec3.subtract(at, center));
  });
  return PARTS.reduce((sum, { joint, mass, radius }, i) => {
    const turn = quat.multiply(after.turns[joint], quat.conjugate(before.turns[joint]));
    return (
      sum + mass * (vec3.cross(from[i], to[i])[0] + radius ** 2 * quat.toRotationVector(turn)[0])
    );
  }, 0);
}
