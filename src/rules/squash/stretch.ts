import { bisect } from "../../math/search.ts";
import type { Vec3 } from "../../math/index.ts";

/** The most that anything is stretched. */
export const LONGEST = 3;

/** The scale of something that is `along` times as long as at rest, with its volume kept. */
export function keptVolume(along: number): Vec3 {
  const across = 1 / Math.sqrt(along);
  return [across, along, across];
}

export function stretchAt(speed: number, stretch: number): number {
  return Math.min(1 + stretch * speed, LONGEST);
}

/**
 * As much of the stretch `wanted` as fits above the floor. `clearance` is the centre's height in
 * radii, and `steepness` the squared sine of the path's slope.
 */
export function fitStretch(wanted: number, clearance: number, steepness: number): number {
  if (steepness === 1) return Math.min(wanted, clearance);
  // On a flat path, stretching makes a ball lower, so it would touch while still stretched and then
  // pop round. Taken as 45° steep, it is round by the time that it touches.
  const upright = Math.max(steepness, 0.5);
  const fits = (along: number): boolean =>
    upright * along * along + (1 - upright) / along <= clearance * clearance;
  return fits(wanted) ? wanted : bisect(fits, 1, wanted);
}
