import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Probe, Touch } from "./probe.ts";

/** A floor, two walls and the crease between them, and one to spare. */
const MAX_DEFLECTIONS = 5;
/** In metres. */
const NEGLIGIBLE = 1e-6;

/** What is left of a move after it meets a surface. */
type Deflection = (rest: Vec3, touch: Touch, earlier: readonly Touch[]) => Vec3;

export interface Slide {
  readonly position: Vec3;
  readonly touches: readonly Touch[];
}

export const level = (v: ReadonlyVec3): Vec3 => [v[0], 0, v[2]];

function slide(probe: Probe, start: Vec3, move: ReadonlyVec3, deflect: Deflection): Slide {
  const touches: Touch[] = [];
  let position = start;
  let rest: Vec3 = [...move];
  while (touches.length < MAX_DEFLECTIONS && vec3.length(rest) > NEGLIGIBLE) {
    const [direction, length] = [vec3.normalize(rest), vec3.length(rest)];
    const touch = probe.sweep(position, direction, length);
    const travel = touch ? Math.max(0, touch.distance) : length;
    position = vec3.addScaled(position, direction, travel);
    if (!touch) break;
    rest = deflect(vec3.scale(direction, length - travel), touch, touches);
    touches.push(touch);
    // Turning back would make it shiver in a corner.
    if (vec3.dot(rest, move) <= 0) break;
  }
  return { position, touches };
}

function along(move: Vec3, normal: ReadonlyVec3): Vec3 {
  return vec3.addScaled(move, normal, -Math.min(0, vec3.dot(move, normal)));
}

/** Along a surface or, where that leads into one met before, along the crease between the two. */
const glance: Deflection = (rest, { normal }, earlier) => {
  const onward = along(rest, normal);
  const other = earlier.find((touch) => vec3.dot(onward, touch.normal) < -NEGLIGIBLE);
  if (!other) return onward;
  const crease = vec3.normalize(vec3.cross(normal, other.normal));
  return vec3.scale(crease, vec3.dot(rest, crease));
};

/** A move in any direction, as on ice. */
export function drift(probe: Probe, start: Vec3, move: ReadonlyVec3): Slide {
  return slide(probe, start, move, glance);
}

/** A level move. It rides up ground without slowing, and takes what is steeper for an upright wall. */
export function stride(probe: Probe, start: Vec3, move: ReadonlyVec3): Slide {
  return slide(probe, start, move, (rest, touch, earlier) => {
    const flat = level(rest);
    const { normal } = touch;
    if (probe.isWalkable(touch)) return [flat[0], -vec3.dot(flat, normal) / normal[1], flat[2]];
    const onward = along(flat, vec3.normalize(level(normal), vec3.normalize(vec3.scale(flat, -1))));
    const isCornered = earlier.some(
      (other) => !probe.isWalkable(other) && vec3.dot(onward, other.normal) < -NEGLIGIBLE,
    );
    return isCornered ? [0, 0, 0] : onward;
  });
}

/** A move straight down. It ends on ground, and slips off what is steeper. */
export function drop(probe: Probe, start: Vec3, depth: number): Slide {
  return slide(probe, start, [0, -depth, 0], (rest, touch, earlier) =>
    probe.isWalkable(touch) ? [0, 0, 0] : glance(rest, touch, earlier),
  );
}
