import { quat, type ReadonlyVec3, vec3 } from "../math/index.ts";
import { outlineOf } from "./shapes/outline.ts";
import type { Bodies } from "./bodies/bodies.ts";
import type { Body } from "./bodies/body.ts";
import {
  ManifoldLayout,
  ManifoldPointLayout,
  PairLayout,
  ProxyLayout,
  StateLayout,
} from "./generated/layout.ts";
import type { Joint } from "./joints/joint.ts";

export interface DebugOptions {
  /** Default true. */
  shapes?: boolean | undefined;
  /** The broad phase's boxes. Default false. */
  bounds?: boolean | undefined;
  /** Default true. */
  contacts?: boolean | undefined;
  /** Default true. */
  joints?: boolean | undefined;
}

/** Two vertices a line, with x, y, z in `positions` and r, g, b (0 to 1) in `colors`. */
export interface DebugLines {
  positions: Float32Array;
  colors: Float32Array;
}

type Draw = (from: ReadonlyVec3, to: ReadonlyVec3, color: ReadonlyVec3) => void;

const COLORS = {
  static: [0.5, 0.5, 0.5],
  kinematic: [0.3, 0.6, 1],
  dynamic: [1, 0.7, 0.2],
  asleep: [0.45, 0.35, 0.6],
  sensor: [0.3, 1, 0.5],
  bounds: [0.2, 0.7, 0.7],
  contact: [1, 0.2, 0.2],
  joint: [1, 0.3, 1],
} as const;

const NORMAL_LENGTH = 0.1;

function drawShape(body: Body, draw: Draw): void {
  const color = COLORS[body.sensor ? "sensor" : body.asleep ? "asleep" : body.type];
  const { position, rotation } = body;
  const points = outlineOf(body.shape).map((point) =>
    vec3.add(position, quat.rotate(rotation, point)),
  );
  for (let i = 0; i < points.length; i += 2) draw(points[i], points[i + 1], color);
}

function drawBounds({ kernel }: Bodies, body: Body, draw: Draw): void {
  if (body.shape.type === "plane") return;
  const at = kernel.item(StateLayout.proxies, body.index);
  const [low, high] = [
    kernel.readVec3(at + ProxyLayout.bounds.low),
    kernel.readVec3(at + ProxyLayout.bounds.high),
  ];
  const middle = vec3.lerp(low, high, 0.5);
  const points = outlineOf({ type: "box", size: vec3.subtract(high, low) }).map((point) =>
    vec3.add(middle, point),
  );
  for (let i = 0; i < points.length; i += 2) draw(points[i], points[i + 1], COLORS.bounds);
}

/** Each point's normal. */
function drawContacts({ kernel, roster }: Bodies, body: Body, draw: Draw): void {
  const { ints } = kernel;
  for (const end of kernel.linksOf(StateLayout.pairGraph, body.index).filter((end) => end & 1)) {
    const pair = kernel.item(StateLayout.pairs.all, end >> 1);
    const center = roster.at(ints[pair + PairLayout.b]).centerOfMass;
    for (let index = ints[pair + PairLayout.manifold]; index >= 0;) {
      const at = kernel.item(StateLayout.manifolds.all, index);
      const normal = kernel.readVec3(at + ManifoldLayout.normal);
      for (let i = 0; i < ints[at + ManifoldLayout.count]; i++) {
        const point = vec3.add(
          center,
          kernel.readVec3(at + ManifoldLayout.points + i * ManifoldPointLayout.words),
        );
        draw(point, vec3.addScaled(point, normal, NORMAL_LENGTH), COLORS.contact);
      }
      index = ints[at + ManifoldLayout.next];
    }
  }
}

function drawJoint({ anchors, bodies }: Joint, draw: Draw): void {
  draw(bodies[0].centerOfMass, anchors[0], COLORS.joint);
  draw(anchors[0], anchors[1], COLORS.joint);
  draw(anchors[1], bodies[1].centerOfMass, COLORS.joint);
}

export function debugLines(
  bodies: Bodies,
  allJoints: readonly Joint[],
  options: DebugOptions,
): DebugLines {
  const { shapes = true, bounds = false, contacts = true, joints = true } = options;
  const positions: number[] = [];
  const colors: number[] = [];
  const draw: Draw = (from, to, color) => {
    positions.push(...from, ...to);
    colors.push(...color, ...color);
  };
  for (const body of bodies.roster.members) {
    if (shapes) drawShape(body, draw);
    if (bounds) drawBounds(bodies, body, draw);
    if (contacts) drawContacts(bodies, body, draw);
  }
  if (joints) for (const joint of allJoints) drawJoint(joint, draw);
  return { positions: Float32Array.from(positions), colors: Float32Array.from(colors) };
}
