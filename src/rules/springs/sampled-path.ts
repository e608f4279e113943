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
}

/** Of the polynomial through a known path's samples. */
const DEGREE = 4;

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
  return stretchWithin([start, start + degree], frame, times, difference);
}

/**
 * The stretch after `frame` of the polynomial through a run of samples.
 * @param difference Newton's divided difference of a run, which for one sample is the sample.
 */
export function stretchWithin(
  [start, end]: readonly [number, number],
  frame: number,
  times: ArrayLike<number>,
  difference: (first: number, last: number) => ReadonlyVec3,
): Stretch {
  const bends = [];
  for (let [first, last] = [frame, frame + 1]; last - first < end - start;) {
    const added = first > start ? --first : ++last;
    bends.push({ size: difference(first, last), time: times[added] - times[frame] });
  }
  return {
    from: difference(frame, frame),
    to: difference(frame + 1, frame + 1),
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
