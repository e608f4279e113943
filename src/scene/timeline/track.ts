import { quat, vec3, type ReadonlyQuat, type ReadonlyVec3 } from "../../math/index.ts";
import type { Orientation } from "../format/angles.ts";
import type { BodyEntry, Keyframe } from "../format/body.ts";
import type { Pose } from "../pose.ts";
import { lastAtOrBefore } from "../../math/search.ts";

/** Each ease's share of the way at a share of the time, and its steepest slope. */
export const EASES = {
  linear: { at: (t: number) => t, steepest: 1 },
  in: { at: (t: number) => t * t, steepest: 2 },
  out: { at: (t: number) => t * (2 - t), steepest: 2 },
  inOut: { at: (t: number) => t * t * (3 - 2 * t), steepest: 1.5 },
};

export interface Key<Value> {
  readonly time: number;
  readonly value: Value;
  readonly ease: Keyframe["ease"];
}

/** The way from one rotation to the next, and a bound on the angle that it covers. */
export interface Sweep {
  at(blend: number): ReadonlyQuat;
  readonly angle: number;
}

/** Angles are followed as written, so that "720deg" is two turns. Quaternions go the short way. */
export function sweep(from: Orientation, to: Orientation): Sweep {
  const [a, b] = [from.turn, to.turn];
  if (a && b && vec3.length(vec3.cross(a, b)) <= 1e-9 * vec3.length(a) * vec3.length(b)) {
    return { at: (t) => quat.fromRotationVector(vec3.lerp(a, b, t)), angle: vec3.distance(a, b) };
  }
  const [start, end] = [from.euler, to.euler];
  if (start && end) {
    return {
      at: (t) => quat.fromEuler(...vec3.lerp(start, end, t)),
      angle: vec3.subtract(end, start).reduce((sum, part) => sum + Math.abs(part), 0),
    };
  }
  return {
    at: (t) => quat.slerp(from.quaternion, to.quaternion, t),
    angle: quat.angleBetween(from.quaternion, to.quaternion),
  };
}

/** A value over time, which holds still before the first key and after the last. */
function channel<Value, Result>(
  keys: readonly Key<Value>[],
  between: (from: Value, to: Value, blend: number) => Result,
): (time: number) => Result {
  const times = keys.map((key) => key.time);
  return (time) => {
    const index = lastAtOrBefore(times, time);
    const [from, to] = [keys[index], keys.at(index + 1)];
    if (!to || time <= from.time) return between(from.value, from.value, 0);
    const share = (time - from.time) / (to.time - from.time);
    return between(from.value, to.value, EASES[to.ease].at(share));
  };
}

/** A pose as a function of the scene's time. */
export type Track = (time: number) => Pose;

export function createTrack(
  positions: readonly Key<ReadonlyVec3>[],
  rotations: readonly Key<Orientation>[],
  loop: BodyEntry["loop"],
): Track {
  const positionAt = channel(positions, vec3.lerp);
  const rotationAt = channel(rotations, (from, to, blend) => sweep(from, to).at(blend));
  const start = Math.min(positions[0].time, rotations[0].time);
  const end = Math.max(positions[positions.length - 1].time, rotations[rotations.length - 1].time);
  const period = end - start;

  function fold(time: number): number {
    if (!loop || time <= end || period === 0) return time;
    if (loop === "cycle") return start + ((time - start) % period);
    return end - Math.abs(((time - start) % (2 * period)) - period);
  }

  return (time) => ({ position: positionAt(fold(time)), rotation: rotationAt(fold(time)) });
}
