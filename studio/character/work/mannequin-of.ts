import { SIDES, type Role } from "../../../src/anatomy/roles.ts";
import { vec3 } from "../../../src/math/index.ts";
import { vectorAt, type Kinematics } from "../../../src/motion/body/index.ts";
import type { Capsule, Mannequin } from "./motion.ts";

/** Of a creature's bones the longest are drawn: the rest are claws and fur. */
const MAX_BONES = 64;

export function mannequinOf(body: Kinematics): Mannequin {
  return { capsules: body.assumed.skeleton.value === "humanoid" ? person(body) : creature(body) };
}

function between(from: Float32Array, to: Float32Array, share: number): Float32Array {
  return from.map((value, i) => value + share * (to[i] - value));
}

function person({ roles, world, height, touchPoints }: Kinematics): Capsule[] {
  const joint = (role: Role): Float32Array => new Float32Array(world(roles[role]!).positions);
  const point = (name: string): Float32Array =>
    new Float32Array(touchPoints.find((one) => one.name === name)!.positions);
  /** Radii are shares of the height. */
  const capsule = (from: Float32Array, to: Float32Array, start: number, end: number): Capsule => ({
    ends: [from, to],
    radii: [start * height, end * height],
  });

  const hips = [joint("leftUpperLeg"), joint("rightUpperLeg")] as const;
  const shoulders = [joint("leftUpperArm"), joint("rightUpperArm")] as const;
  const [pelvis, collar] = [between(...hips, 0.5), between(...shoulders, 0.5)];
  const straight = between(pelvis, collar, 0.42);
  const waist = roles.spine === undefined ? straight : between(straight, joint("spine"), 0.3);
  const head = point("head");
  const limbs = SIDES.flatMap((side, i) => {
    const [knee, ankle] = [joint(`${side}LowerLeg`), joint(`${side}Foot`)];
    const [elbow, wrist] = [joint(`${side}LowerArm`), joint(`${side}Hand`)];
    const [heel, ball] = [point(`${side}Heel`), point(`${side}Toe`)];
    return [
      capsule(hips[i], knee, 0.044, 0.029),
      capsule(knee, ankle, 0.031, 0.019),
      capsule(ankle, ball, 0.021, 0.015),
      capsule(ankle, heel, 0.02, 0.015),
      capsule(heel, point(`${side}ToeTip`), 0.015, 0.013),
      capsule(shoulders[i], elbow, 0.029, 0.02),
      capsule(elbow, wrist, 0.022, 0.014),
      capsule(wrist, point(`${side}Hand`), 0.016, 0.019),
    ].map((limb) => ({ ...limb, side }));
  });
  return [
    { ...capsule(pelvis, waist, 0.056, 0.046), across: { ends: hips, by: 1.5 } },
    {
      ...capsule(waist, between(waist, collar, 0.74), 0.046, 0.062),
      across: { ends: shoulders, by: 1.5 },
    },
    capsule(...shoulders, 0.026, 0.026),
    capsule(collar, head, 0.025, 0.022),
    capsule(between(head, collar, 0.1), between(head, collar, -0.12), 0.044, 0.051),
    ...limbs,
  ];
}

function creature({ sticks, world, height, firstFrame }: Kinematics): Capsule[] {
  const bones = sticks.map((nodes) => {
    const [from, to] = nodes.map((node) => world(node).positions);
    return {
      from,
      to,
      length: vec3.distance(vectorAt(from, firstFrame), vectorAt(to, firstFrame)),
    };
  });
  return bones
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_BONES)
    .map(({ from, to, length }) => {
      const radius = Math.min(0.05 * height, Math.max(0.015 * height, 0.2 * length));
      return {
        ends: [new Float32Array(from), new Float32Array(to)],
        radii: [radius, 0.75 * radius],
      };
    });
}
