import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";

/**
 * The latest stretch of a point's path, which is known only once a frame. Straight lines between
 * frames would lose 3% of a 3 Hz sway at 30 frames a second, so it is curved as its samples are.
 */
export interface Stretch {
  readonly from: ReadonlyVec3;
  readonly to: ReadonlyVec3;
  readonly seconds: number;
  /** What the last three samples show. */
  readonly acceleration: ReadonlyVec3;
  /** The part of that which the frame before bears out: none at a corner or a jump. */
  readonly curve: ReadonlyVec3;
}

export function standingAt(point: ReadonlyVec3): Stretch {
  return { from: point, to: point, seconds: 1, acceleration: vec3.ZERO, curve: vec3.ZERO };
}

export function extend(last: Stretch, to: ReadonlyVec3, seconds: number): Stretch {
  const before = vec3.scale(vec3.subtract(last.to, last.from), 1 / last.seconds);
  const after = vec3.scale(vec3.subtract(to, last.to), 1 / seconds);
  const acceleration = vec3.scale(vec3.subtract(after, before), 2 / (last.seconds + seconds));
  const agreement = 2 * vec3.dot(acceleration, last.acceleration);
  const trust = agreement > 0 ? Math.min(1, agreement / vec3.dot(acceleration, acceleration)) : 0;
  return { from: last.to, to, seconds, acceleration, curve: vec3.scale(acceleration, trust) };
}

export function pointOn({ from, to, seconds, curve }: Stretch, blend: number): Vec3 {
  const bulge = (blend * (blend - 1) * seconds * seconds) / 2;
  return vec3.addScaled(vec3.lerp(from, to, blend), curve, bulge);
}
