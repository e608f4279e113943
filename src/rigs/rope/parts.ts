import { atan2, quat, vec3, type Quat, type Vec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";
import { MATERIALS } from "../../schema/material.ts";
import { partName, type RigBody, type RigJoint, type RigParts } from "../parts.ts";
import { lengthOf, linkCountOf, type RopeSettings } from "./format.ts";
import { hang } from "../../geometry/hang.ts";

const HEMP = { density: 800, look: { color: "#b99a62", roughness: 0.95 } };
/** The gap at which two ends are clear, and the pull that measures it, in m/s² for each metre. */
const PARTING = { radii: 8, pull: 0.01 };

/** An oblong ring along Y, whose ends hook its neighbours' at `pitch / 2` from its middle. */
function ringOf(pitch: number, radius: number): Shape {
  const [halfWidth, halfLength] = [2.2 * radius, pitch / 2 + radius];
  const bar = (height: number, position: Vec3, angle: number) => ({
    shape: { type: "capsule" as const, radius, height },
    position,
    rotation: quat.fromAxisAngle(vec3.Z, angle),
  });
  const children = [-1, 1].flatMap((sign) => [
    bar(2 * halfLength, [sign * halfWidth, 0, 0], 0),
    bar(2 * halfWidth, [0, sign * halfLength, 0], Math.PI / 2),
  ]);
  return { type: "compound", children };
}

function massOf(rope: RopeSettings): number {
  const strand = Math.PI * rope.radius * rope.radius * lengthOf(rope);
  // A ring takes about three times its pitch in wire.
  return rope.mass ?? strand * (rope.type === "rope" ? HEMP.density : 3 * MATERIALS.steel.density);
}

function linksOf(rope: RopeSettings, points: Vec3[]): RigBody[] {
  const { radius, friction, layer, ignore } = rope;
  const count = points.length - 1;
  const pitch = lengthOf(rope) / count;
  const mass = massOf(rope) / count;
  const isChain = rope.type === "chain";
  const shape: Shape = isChain ? ringOf(pitch, radius) : { type: "capsule", radius, height: pitch };
  const chord = vec3.subtract(rope.to, rope.from);
  const heading = quat.fromAxisAngle(vec3.Y, atan2(chord[0], chord[2]));
  const level = quat.rotate(heading, vec3.Z);
  // A thin link's own inertia about its length is so small that any touch would set it whirling.
  const moment = (mass * pitch * pitch) / 12;

  return points.slice(1).map((end, i) => {
    const along = vec3.subtract(end, points[i]);
    const tilt = atan2(vec3.dot(along, level), along[1]);
    const lie: Quat = quat.fromEuler(tilt, isChain ? ((i % 2) * Math.PI) / 2 : 0, 0);
    return {
      name: partName(rope, `link_${i}`),
      type: "dynamic",
      shape,
      position: vec3.lerp(points[i], end, 0.5),
      rotation: quat.multiply(heading, lie),
      mass,
      inertia: [moment, moment, moment],
      linearDamping: rope.damping ?? (isChain ? 0.1 : 0.5),
      angularDamping: 5,
      friction,
      layer,
      ignore,
      look: { ...(isChain ? MATERIALS.steel : HEMP).look, ...rope.look },
    };
  });
}

/** In the iterative solver, many light links give under a heavy load, and one joint does not. */
function tetherOf(rope: RopeSettings): RigJoint[] {
  const { from, to, fromBody, toBody, breakForce, tether = true } = rope;
  if (!tether || fromBody === undefined || toBody === undefined || fromBody === toBody) return [];
  const ends = { bodies: [fromBody, toBody], anchors: [from, to], limits: [0, lengthOf(rope)] };
  return [{ type: "distance", name: partName(rope, "tether"), ...ends, breakForce, collide: true }];
}

/**
 * A joint that holds nothing, and only keeps two rings from colliding until they are clear of each
 * other. Without it a parted chain would stay hooked.
 */
export function partingOf(
  rope: RopeSettings,
  index: number,
  ends: { bodies: string[]; anchors: Vec3[] },
): RigJoint {
  const stiffness = (PARTING.pull * massOf(rope)) / linkCountOf(rope);
  return {
    type: "distance",
    name: partName(rope, `parting_${index}`),
    ...ends,
    spring: { stiffness, target: 0 },
    breakForce: stiffness * PARTING.radii * rope.radius,
  };
}

export function ropeParts(rope: RopeSettings): RigParts {
  const { from, to, fromBody, toBody, breakForce } = rope;
  const points = hang(from, to, lengthOf(rope), linkCountOf(rope))!;
  const bodies = linksOf(rope, points);
  const strung = [fromBody, ...bodies.map(({ name }) => name), toBody];
  const joints = points.flatMap((anchor, i): RigJoint[] => {
    const [first, second] = [strung[i], strung[i + 1]];
    if (first === undefined || second === undefined) return [];
    const bodies = [first, second];
    const name = partName(rope, `joint_${i}`);
    const joint: RigJoint = { type: "ball", name, bodies, anchor, breakForce };
    if (breakForce === undefined || rope.type !== "chain") return [joint];
    return [joint, partingOf(rope, i, { bodies, anchors: [anchor, anchor] })];
  });
  return { bodies, joints: [...joints, ...tetherOf(rope)] };
}
