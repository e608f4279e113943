import { quat, vec3, type ReadonlyQuat, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { RigBody, RigJoint, RigParts } from "../../rigs/parts.ts";
import { MAX_LAYERS } from "../../schema/limits.ts";
import { overlap } from "./clearance.ts";
import type { Doll, DollPart, PartMotion, Placement } from "./doll.ts";

/** What a limp joint resists, as a share of its muscles' strength. */
const JOINT_FRICTION = 0.02;

export interface DollSettings {
  /** Starts the name of each body, joint and layer. */
  readonly name: string;
  readonly friction: number;
  /** How firmly it holds the pose of the hand-over: 1 is a person's all. */
  readonly strength: number;
}

const localPoint = ({ position, rotation }: Placement, point: ReadonlyVec3): Vec3 =>
  quat.rotate(quat.conjugate(rotation), vec3.subtract(point, position));

function jointOf({ parts, pose }: Doll, index: number, { name, strength }: DollSettings): RigJoint {
  const part = parts[index];
  const { parent, joint, torque } = part.link!;
  const anchor = pose(part.node).position;
  const shared = {
    name: `${name}.joint${index}`,
    bodies: [`${name}.${parent}`, `${name}.${index}`],
  };
  const maxForce = Math.max(strength, JOINT_FRICTION) * torque;
  if (joint.type === "fixed") return { type: "fixed", ...shared, anchor: part.center };
  if (joint.type === "hinge") {
    const motor = strength > 0 ? { target: 0, maxForce } : { speed: 0, maxForce };
    return { type: "hinge", ...shared, anchor, axis: joint.axis, limits: [...joint.limits], motor };
  }
  const frameOn = (owner: DollPart, axes: ReadonlyQuat) => ({
    position: localPoint(owner, anchor),
    rotation: quat.multiply(quat.conjugate(owner.rotation), axes),
  });
  const [cone, bone] = joint.frames;
  return {
    type: "ball",
    ...shared,
    frames: [frameOn(parts[parent], cone), frameOn(part, bone)],
    swing: joint.swing,
    twist: [-joint.twist, joint.twist],
    motor:
      strength > 0 ? { target: quat.multiply(bone, quat.conjugate(cone)), maxForce } : { maxForce },
  };
}

/** A doll's bodies, in the order of its parts, and its joints, as a `World` takes them. */
export function dollRig(
  doll: Doll,
  motions: readonly PartMotion[],
  settings: DollSettings,
): RigParts {
  const { parts } = doll;
  // Parts that start inside each other pass through each other, which takes a layer for each.
  const layerOf = (index: number): string =>
    `${settings.name}.${parts.length < MAX_LAYERS ? index : 0}`;
  const bodies = parts.map((part, index): RigBody => {
    const { shape, mass, inertia } = part;
    const passed = parts.flatMap((other, at) => (overlap(part, other) ? layerOf(at) : []));
    return {
      name: `${settings.name}.${index}`,
      type: "dynamic",
      shape,
      position: [...part.position],
      rotation: [...part.rotation],
      ...motions[index],
      mass,
      inertia,
      centerOfMass: localPoint(part, part.center),
      friction: settings.friction,
      layer: layerOf(index),
      ignore: [...new Set(passed)],
    };
  });
  return {
    bodies,
    joints: parts.flatMap(({ link }, index) => (link ? jointOf(doll, index, settings) : [])),
  };
}

/**
 * Where the node of each part is, now that the bodies are at `bodies`. Only the first is placed by
 * its body. The others hang from it and take their bodies' turns, so no bone changes its length.
 */
export function placeBones({ parts, pose }: Doll, bodies: readonly Placement[]): Placement[] {
  const turns: ReadonlyQuat[] = [];
  const placed: Placement[] = [];
  parts.forEach((part, index) => {
    const { node, link } = part;
    const start = pose(node);
    const own = quat.multiply(bodies[index].rotation, quat.conjugate(part.rotation));
    turns.push(link?.joint.type === "fixed" ? turns[link.parent] : own);
    const [from, to, turn] = link
      ? [pose(parts[link.parent].node), placed[link.parent], turns[link.parent]]
      : [part, bodies[index], own];
    placed.push({
      position: vec3.add(
        to.position,
        quat.rotate(turn, vec3.subtract(start.position, from.position)),
      ),
      rotation: quat.normalize(quat.multiply(turns[index], start.rotation)),
    });
  });
  return placed;
}
