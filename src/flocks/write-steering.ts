import { FlockBounds, FlockLayout, PathLegLayout } from "../effects/generated/layout.ts";
import { vec3 } from "../math/index.ts";
import type { FlockMemory } from "./memory.ts";
import type { Steering } from "./steering-format.ts";

export const spacingOf = ({ spacing, radius }: Steering): number => spacing ?? radius / 2;
export const minSpeedOf = ({ minSpeed, maxSpeed }: Steering): number => minSpeed ?? maxSpeed / 2;

// prettier-ignore
const PLAIN_KEYS = [
  "radius", "separation", "alignment", "cohesion", "cruise", "wander", "maxSpeed", "maxForce",
] as const;

/** Tells the kernel all of the steering that does not depend on the world. */
export function writeSteering(memory: FlockMemory, steering: Steering, isFlat: boolean): void {
  const { floats, ints } = memory;
  for (const key of PLAIN_KEYS) floats[FlockLayout[key]] = steering[key];
  floats[FlockLayout.spacing] = spacingOf(steering);
  floats[FlockLayout.minSpeed] = minSpeedOf(steering);
  floats[FlockLayout.bank] = steering.bank ?? (isFlat ? 0 : 1);
  ints[FlockLayout.crowd] = steering.crowd;
  writeBounds(memory, steering);
  writePath(memory, steering);
}

function writeBounds({ floats, ints }: FlockMemory, { bounds }: Steering): void {
  ints[FlockLayout.bounds] = FlockBounds.None;
  if (!bounds) return;
  const isBox = bounds.type === "box";
  ints[FlockLayout.bounds] = isBox ? FlockBounds.Box : FlockBounds.Sphere;
  floats.set(bounds.center, FlockLayout.boundsCenter);
  floats.set(isBox ? vec3.scale(bounds.size, 0.5) : [bounds.radius, 0, 0], FlockLayout.boundsHalf);
}

function writePath({ floats, ints, legs }: FlockMemory, { path }: Steering): void {
  floats[FlockLayout.pathWeight] = path?.weight ?? 0;
  if (!path) return;
  const { points, closed } = path;
  let [count, total] = [0, 0];
  for (const [i, start] of (closed ? points : points.slice(0, -1)).entries()) {
    const way = vec3.subtract(points[(i + 1) % points.length], start);
    const length = vec3.length(way);
    if (length === 0) continue;
    const leg = PathLegLayout.words * count++;
    legs.set(start, leg + PathLegLayout.start);
    legs.set(vec3.normalize(way), leg + PathLegLayout.direction);
    legs[leg + PathLegLayout.length] = length;
    total += length;
  }
  ints[FlockLayout.legCount] = count;
  ints[FlockLayout.isClosed] = Number(closed);
  floats[FlockLayout.pathLength] = total;
  floats[FlockLayout.pathRadius] = path.radius;
}
