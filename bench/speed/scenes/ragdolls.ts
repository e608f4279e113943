import { range, type Body, type Joint } from "../../scene.ts";
import {
  add,
  length,
  multiply,
  rotate,
  scale,
  sub,
  toWorld,
  unit,
  type Vec3,
} from "../../vectors.ts";
import type { Job } from "../job.ts";
import { floor, lattice } from "./parts.ts";
import { generator } from "./random.ts";
import { jointGap } from "./verdicts.ts";

/** Runs from its joint with its parent to its tip. */
interface Bone {
  name: string;
  from: Vec3;
  to: Vec3;
  radius: number;
  parent?: string;
  joint?: Omit<Joint, "bodies" | "anchor">;
}

const ball = (swing: number, twist: number): Bone["joint"] => ({
  type: "ball",
  swing,
  twist: [-twist, twist],
});

// Standing, arms out.
const BONES: Bone[] = [
  { name: "pelvis", from: [-0.18, 0.98, 0], to: [0.18, 0.98, 0], radius: 0.1 },
  {
    name: "chest",
    parent: "pelvis",
    from: [0, 1.08, 0],
    to: [0, 1.52, 0],
    radius: 0.14,
    joint: ball(0.5, 0.5),
  },
  {
    name: "head",
    parent: "chest",
    from: [0, 1.54, 0],
    to: [0, 1.82, 0],
    radius: 0.1,
    joint: ball(0.6, 0.8),
  },
  ...[1, -1].flatMap((s): Bone[] => [
    {
      name: `arm${s}`,
      parent: "chest",
      from: [0.16 * s, 1.42, 0],
      to: [0.48 * s, 1.42, 0],
      radius: 0.055,
      joint: ball(1.3, 0.7),
    },
    {
      name: `forearm${s}`,
      parent: `arm${s}`,
      from: [0.48 * s, 1.42, 0],
      to: [0.84 * s, 1.42, 0],
      radius: 0.05,
      joint: { type: "hinge", axis: [0, -s, 0], limits: [0, 2.3] },
    },
    {
      name: `thigh${s}`,
      parent: "pelvis",
      from: [0.1 * s, 0.92, 0],
      to: [0.1 * s, 0.48, 0],
      radius: 0.075,
      joint: ball(1, 0.4),
    },
    {
      name: `shin${s}`,
      parent: `thigh${s}`,
      from: [0.1 * s, 0.48, 0],
      to: [0.1 * s, 0, 0],
      radius: 0.06,
      joint: { type: "hinge", axis: [1, 0, 0], limits: [0, 2.3] },
    },
  ]),
];

export function ragdolls(): Job {
  const random = generator(40009);
  const bodies: Body[] = [floor(60)];
  const joints: Joint[] = [];
  for (const i of range(150)) {
    const rotation = random.rotation();
    const pose = {
      rotation,
      position: sub(add(lattice(i, 7, 2), [0, 1.2, 0]), rotate(rotation, [0, 0.92, 0])),
    };
    for (const { name, parent, from, to, radius, joint } of BONES) {
      const along = sub(to, from);
      bodies.push({
        name: `${i}.${name}`,
        shape: { type: "capsule", radius, height: length(along) - 2 * radius },
        position: toWorld(pose, add(from, scale(along, 0.5))),
        rotation: along[0] ? multiply(rotation, [0, 0, Math.SQRT1_2, Math.SQRT1_2]) : rotation,
      });
      if (!joint) continue;
      const axis = rotate(rotation, joint.axis ?? unit(along));
      joints.push({
        ...joint,
        bodies: [`${i}.${parent}`, `${i}.${name}`],
        anchor: toWorld(pose, from),
        axis,
      });
    }
  }
  const scene = { sleep: false, bodies, joints };
  return { scene, steps: 300, quality: jointGap(scene, 0.05) };
}
