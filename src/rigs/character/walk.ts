import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { DOWN, type Probe, type Touch } from "./probe.ts";
import { level, stride, type Slide } from "./slide.ts";

export interface Progress extends Slide {
  /** The surface that it ends up standing on. */
  readonly ground: Touch | undefined;
}

/**
 * The tread behind the edge or the bevel that a capsule rests on. Its round foot meets a step at a
 * steep angle, which says nothing of what is on top.
 */
function treadBehind(probe: Probe, edge: Touch, highest: number): Touch | undefined {
  const inward = vec3.normalize(level(vec3.scale(edge.normal, -1)));
  const depth = highest + probe.skin - edge.point[1];
  if (depth <= 0) return undefined;
  for (const reach of [probe.skin, probe.radius / 2]) {
    const [x, , z] = vec3.addScaled(edge.point, inward, reach);
    const tread = probe.below([x, highest + probe.skin, z], depth + probe.skin);
    if (tread && tread.distance > 0 && probe.isWalkable(tread)) return tread;
  }
  return undefined;
}

/** Lowers the character on to ground within `depth`, if there is any. */
function settle(
  probe: Probe,
  moved: Slide,
  move: ReadonlyVec3,
  depth: number,
  floor: number,
): Progress {
  const touch = probe.sweep(moved.position, DOWN, depth);
  if (!touch) return { ...moved, ground: undefined };
  // Rounding must not keep a character who stands still, and all that touches it, awake.
  const sink = Math.abs(touch.distance) < probe.skin / 50 ? 0 : touch.distance;
  const position = vec3.addScaled(moved.position, DOWN, sink);
  if (probe.isWalkable(touch)) return { ...moved, position, ground: touch };
  // An edge holds it on its way up, or over a lower step. At a cliff it slips off.
  const isHeld =
    vec3.dot(move, touch.normal) < 0 || probe.below(position, probe.halfHeight + probe.stepHeight);
  const ground = isHeld ? treadBehind(probe, touch, floor + probe.stepHeight) : undefined;
  return ground ? { ...moved, position, ground } : { ...moved, ground };
}

/** Up, across and down again. */
function climb(probe: Probe, start: Vec3, move: ReadonlyVec3, floor: number): Progress | undefined {
  const headroom = probe.sweep(start, vec3.Y, probe.stepHeight)?.distance ?? probe.stepHeight;
  if (headroom <= 0) return undefined;
  const across = stride(probe, vec3.addScaled(start, vec3.Y, headroom), move);
  const result = settle(probe, across, move, headroom + probe.skin, floor);
  const rise = (result.ground?.point[1] ?? Infinity) - floor;
  return rise <= probe.stepHeight + probe.skin / 2 ? result : undefined;
}

/** A level move from ground at the height `floor`, which keeps to slopes and takes steps. */
export function walk(probe: Probe, start: Vec3, move: ReadonlyVec3, floor: number): Progress {
  const { leastUpward, stepHeight, skin } = probe;
  const steepestFall = (vec3.length(move) * Math.sqrt(1 - leastUpward * leastUpward)) / leastUpward;
  const across = stride(probe, start, move);
  if (across.touches.some((touch) => !probe.isWalkable(touch))) {
    const over = climb(probe, start, move, floor);
    const gain = over ? vec3.dot(vec3.subtract(over.position, across.position), move) : 0;
    if (over && gain > 0.01 * vec3.dot(move, move)) return over;
  }
  return settle(probe, across, move, Math.max(stepHeight, steepestFall) + skin, floor);
}
