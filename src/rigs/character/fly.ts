import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Probe } from "./probe.ts";
import { drift, drop, stride } from "./slide.ts";
import type { Progress } from "./walk.ts";

export interface Flight extends Progress {
  readonly hitsCeiling: boolean;
}

/** A step through the air: a level move, and then a rise or a fall. */
export function fly(probe: Probe, start: Vec3, move: ReadonlyVec3, rise: number): Flight {
  const across = stride(probe, start, move);
  const { position, touches } =
    rise > 0 ? drift(probe, across.position, [0, rise, 0]) : drop(probe, across.position, -rise);
  const last = touches.at(-1);
  const isWedged = touches.length > 1 && vec3.distance(position, across.position) < -0.01 * rise;
  return {
    position,
    touches: across.touches,
    ground: rise <= 0 && last && (probe.isWalkable(last) || isWedged) ? last : undefined,
    hitsCeiling: rise > 0 && touches.some(({ normal }) => normal[1] < -0.5),
  };
}
