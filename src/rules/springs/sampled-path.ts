import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";

/**
 * A point's path from one frame to the next. A straight line would lose 3% of a 3 Hz sway at 30
 * frames a second, and jolt a stiff chain on every frame, so it is curved as its samples are.
 */
export interface Stretch {
  readonly from: ReadonlyVec3;
  readonly to: ReadonlyVec3;
  readonly seconds: number;
  /** The terms of Newton's polynomial beyond the line, each with the time of the sample it adds. */
  readonly bends: readonly { readonly size: ReadonlyVec3; readonly time: number }[];
  /** What the last three samples show, when the next ones are not known yet. */
  readonly acceleration?: ReadonlyVec3;
}

/** Of the polynomial through a known path's samples. */
const DEGREE = 4;

export function standingAt(point: ReadonlyVec3): Stretch {
  return { from: point, to: point, seconds: 1, bends: [] };
}

/** The stretch after `last`, curved as far as the frame before bears out: not at a corner. */
export function extend(last: Stretch, to: ReadonlyVec3, seconds: number): Stretch {
  const before = vec3.scale(vec3.subtract(last.to, last.from), 1 / last.seconds);
  const after = vec3.scale(vec3.subtract(to, last.to), 1 / seconds);
  const acceleration = vec3.scale(vec3.subtract(after, before), 2 / (last.seconds + seconds));
  const agreement = 2 * vec3.dot(acceleration, last.acceleration ?? vec3.ZERO);
  const trust = agreement > 0 ? Math.min(1, agreement / vec3.dot(acceleration, acceleration)) : 0;
  const bends = [{ size: vec3.scale(acceleration, trust / 2), time: -last.seconds }];
  return { from: last.to, to, seconds, bends, acceleration };
}

/**
 * The stretch after `frame` of a path that is known in full. It is fitted to the smoothest run of
 * samples around it, as in ENO interpolation, so that the fit does not reach across a corner.
 */
export function stretchAfter(
  frame: number,
  times: Float64Array,
  pointAt: (frame: number) => ReadonlyVec3,
): Stretch {
  function difference(first: number, last: number): ReadonlyVec3 {
    if (first === last) return pointAt(first);
    const change = vec3.subtract(difference(first + 1, last), difference(first, last - 1));
    return vec3.scale(change, 1 / (times[last] - times[first]));
  }

  const degree = Math.min(DEGREE, times.length - 1);
  const roughness = (start: number) =>
    vec3.length(difference(start, start + degree - 1)) +
    vec3.length(difference(start + 1, start + degree));
  const starts = Array.from({ length: degree }, (_, back) => frame - back).filter(
    (start) => start >= 0 && start + degree < times.length,
  );
  const start = starts.reduce((best, each) => (roughness(each) < roughness(best) ? each : best));
  const bends = [];
  for (let [first, last] = [frame, frame + 1]; last - first < degree;) {
    const added = first > start ? --first : ++last;
    bends.push({ size: difference(first, last), time: times[added] - times[frame] });
  }
  return {
    from: pointAt(frame),
    to: pointAt(frame + 1),
    seconds: times[frame + 1] - times[frame],
    bends,
  };
}

export function pointOn({ from, to, seconds, bends }: Stretch, blend: number): Vec3 {
  let point = vec3.lerp(from, to, blend);
  let weight = blend * (blend - 1) * seconds * seconds;
  for (const { size, time } of bends) {
    point = vec3.addScaled(point, size, weight);
    weight *= blend * seconds - time;
  }
  return point;
}
