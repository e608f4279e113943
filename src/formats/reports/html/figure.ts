import { vec3, type Vec3 } from "../../../math/index.ts";
import type { Kinematics } from "../../../motion/body/kinematics.ts";
import { vectorAt } from "../../../motion/body/series.ts";
import type { Analysis, FrameSpan } from "../../../motion/contacts/analysis.ts";
import { pointAt } from "../paths.ts";
import { COLORS } from "./style.ts";

/** The longest are kept. The rest are fingers, hair and cloth, which add bytes and hide the pose. */
const MAX_STICKS = 64;

/** As a share of the stature. */
const HEAD_RADIUS = 0.058;

/** A view from dead abeam would hide one leg behind the other. */
const THREE_QUARTERS = 0.45;

/** A stick figure whose points each have a series, with three numbers a frame. */
export interface Figure {
  /** The centre of mass is the first. */
  readonly points: readonly Float64Array[];
  /** Those of the left side come first, to be drawn behind and paler. */
  readonly sticks: readonly (readonly [from: number, to: number, color: string])[];
  readonly head?: { readonly point: number; readonly radius: number };
}

export function figureOf(body: Kinematics): Figure {
  const points = [body.centerOfMass];
  const pointOf = (series: Float64Array): number =>
    points.includes(series) ? points.indexOf(series) : points.push(series) - 1;
  const left = leftNodes(body);
  const lengthOf = (stick: readonly number[]): number => {
    const [from, to] = stick.map((node) => vectorAt(body.world(node).positions, 0));
    return vec3.distance(from, to);
  };
  const sticks = [...body.sticks]
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, MAX_STICKS)
    .sort((a, b) => Number(left.has(b[1])) - Number(left.has(a[1])))
    .map(([from, to]) => {
      const [start, end] = [from, to].map((node) => pointOf(body.world(node).positions));
      return [start, end, left.has(to) ? COLORS.left : COLORS.body] as const;
    });
  const skull = body.parts.find(({ name }) => name === "head");
  if (!skull) return { points, sticks };
  const head = { point: pointOf(skull.centers), radius: HEAD_RADIUS * body.height };
  const neck = [pointOf(body.world(skull.node).positions), head.point, COLORS.body] as const;
  return { points, sticks: [...sticks, neck], head };
}

function leftNodes({ roles, legs, sticks }: Kinematics): Set<number> {
  const nodes = new Set([
    ...Object.entries(roles).flatMap(([role, node]) => (role.startsWith("left") ? [node] : [])),
    ...legs.flatMap(({ side, hip }) => (side === "left" ? [hip] : [])),
  ]);
  for (const node of nodes) for (const [from, to] of sticks) if (from === node) nodes.add(to);
  return nodes;
}

/** The level direction in which the body travels over a span, or else that in which it faces. */
export function headingOf(analysis: Analysis, { startFrame, endFrame }: FrameSpan): Vec3 {
  const { centerOfMass, height, legs, world } = analysis.kinematics;
  const [from, to] = [startFrame, endFrame].map((end) => pointAt(analysis, centerOfMass, end));
  const travel: Vec3 = [to[0] - from[0], 0, to[2] - from[2]];
  if (vec3.length(travel) > 0.1 * height) return vec3.normalize(travel);
  const [left, right] = ["left", "right"].map((side) => {
    const leg = legs.find((one) => one.side === side);
    return leg ? pointAt(analysis, world(leg.hip).positions, startFrame) : from;
  });
  return vec3.normalize(vec3.cross(vec3.subtract(left, right), vec3.Y), vec3.Z);
}

/** The angle about Y of the picture's rightward axis, which is `[cos, 0, sin]` of it. */
export function viewAngle(analysis: Analysis, span: FrameSpan): number {
  const [x, , z] = headingOf(analysis, span);
  return Math.atan2(z, x) + THREE_QUARTERS;
}

/** At most `count` whole frames, evenly spread from one end of a span to the other. */
export function spread({ startFrame, endFrame }: FrameSpan, count: number): number[] {
  const gaps = Math.min(count - 1, endFrame - startFrame);
  return Array.from({ length: gaps + 1 }, (_, step) =>
    Math.round(startFrame + (step * (endFrame - startFrame)) / (gaps || 1)),
  );
}
