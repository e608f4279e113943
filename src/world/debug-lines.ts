import { edgesOf } from "../geometry/edges.ts";
import { boundsOf, pointAt } from "../geometry/points.ts";
import { quat, type ReadonlyVec3, vec3 } from "../math/index.ts";
import { outlineOf } from "./shapes/outline.ts";
import type { Bodies } from "./bodies/bodies.ts";
import type { Body } from "./bodies/body.ts";
import type { Contents } from "./contents.ts";
import {
  ManifoldLayout,
  ManifoldPointLayout,
  PairLayout,
  ProxyLayout,
  StateLayout,
} from "./generated/layout.ts";
import type { Joint } from "./joints/joint.ts";
import type { SoftModel } from "./soft/model.ts";
import type { SoftBody } from "./soft/soft-body.ts";

/** What `world.debugLines()` draws. */
export interface DebugOptions {
  /** Default true. */
  shapes?: boolean | undefined;
  /** The broad phase's boxes. Default false. */
  bounds?: boolean | undefined;
  /** Default true. */
  contacts?: boolean | undefined;
  /** With the pins of soft bodies. Default true. */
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
const PIN_ARM = 0.015;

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
  const { low, high } = ProxyLayout.bounds;
  drawBox({ low: kernel.readVec3(at + low), high: kernel.readVec3(at + high) }, draw);
}

function drawBox({ low, high }: { low: ReadonlyVec3; high: ReadonlyVec3 }, draw: Draw): void {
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

/** What collides, which for a jelly is not what is shown. */
function drawSoftShape(body: SoftBody, { triangles, segments }: SoftModel, draw: Draw): void {
  const { positions } = body;
  const color = COLORS[body.asleep ? "asleep" : "dynamic"];
  for (const ends of [edgesOf(triangles).ends, segments]) {
    for (let i = 0; i < ends.length; i += 2)
      draw(pointAt(positions, ends[i]), pointAt(positions, ends[i + 1]), color);
  }
}

function drawPins(body: SoftBody, draw: Draw): void {
  for (const { particle } of body.pins) {
    const point = body.positionOf(particle);
    for (const axis of [vec3.X, vec3.Y, vec3.Z]) {
      const arm = vec3.scale(axis, PIN_ARM);
      draw(vec3.subtract(point, arm), vec3.add(point, arm), COLORS.joint);
    }
  }
}

export function debugLines(contents: Contents, options: DebugOptions): DebugLines {
  const { bodies, softBodies } = contents;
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
  for (const body of softBodies.roster.members) {
    if (shapes) drawSoftShape(body, softBodies.modelOf(body), draw);
    if (bounds) drawBox(boundsOf(body.positions), draw);
    if (joints) drawPins(body, draw);
  }
  if (joints) for (const joint of contents.joints.roster.members) drawJoint(joint, draw);
  return { positions: Float32Array.from(positions), colors: Float32Array.from(colors) };
}
