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
  /** Where it changes from one straight line to another, in place of bends. */
  readonly corner?: { readonly point: ReadonlyVec3; readonly blend: number };
}

/** Of the polynomial through a known path's samples. */
const DEGREE = 4;

/** Beside a corner, the velocity changes by less than this share of its jump at the corner. */
const STRAIGHT = 0.05;
/** A corner within this share of a frame from either end is on that frame. */
const ON_A_FRAME = 1e-3;

/** The stretch after `frame`, if the path is straight on both sides and turns within it. */
export function cornerAfter(
  frame: number,
  times: ArrayLike<number>,
  pointAt: (frame: number) => ReadonlyVec3,
): Stretch | undefined {
  if (frame < 2 || frame + 2 >= times.length) return undefined;
  const velocity = (at: number): Vec3 =>
    vec3.scale(vec3.subtract(pointAt(at + 1), pointAt(at)), 1 / (times[at + 1] - times[at]));
  const [earlier, before, mean, after] = [-2, -1, 0, 1].map((offset) => velocity(frame + offset));
  // With only one frame after it, a stop is the only line that can be told from a curve.
  const later = frame + 3 < times.length ? velocity(frame + 2) : vec3.ZERO;
  const jump = vec3.subtract(before, after);
  const blend = vec3.dot(vec3.subtract(mean, after), jump) / vec3.dot(jump, jump);
  const unevenness =
    vec3.distance(earlier, before) +
    vec3.distance(after, later) +
    vec3.distance(mean, vec3.addScaled(after, jump, blend));
  const isCorner = unevenness < STRAIGHT * vec3.length(jump);
  if (!isCorner || blend < ON_A_FRAME || blend > 1 - ON_A_FRAME) return undefined;
  const [from, seconds] = [pointAt(frame), times[frame + 1] - times[frame]];
  const point = vec3.addScaled(from, before, blend * seconds);
  return { from, to: pointAt(frame + 1), seconds, bends: [], corner: { point, blend } };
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
  const cornered = cornerAfter(frame, times, pointAt);
  if (cornered) return cornered;

  function difference(first: number, last: number): ReadonlyVec3 {
    if (first === last) return pointAt(first);
    const change = vec3.subtract(difference(first + 1, last), difference(first, last - 1));
    return vec3.scale(change, 1 / (times[last] - times[first]));
  }

  function smoothestRun(degree: number): { run: [number, number]; roughness: number } {
    const runs = Array.from({ length: degree }, (_, back) => frame - back)
      .filter((start) => start >= 0 && start + degree < times.length)
      .map((start) => ({
        run: [start, start + degree] as [number, number],
        roughness:
          vec3.length(difference(start, start + degree - 1)) +
          vec3.length(difference(start + 1, start + degree)),
      }));
    return runs.reduce((best, each) => (each.roughness < best.roughness ? each : best));
  }

  const degree = Math.min(DEGREE, times.length - 1);
  const [full, shorter] = [degree, Math.max(1, degree - 1)].map(smoothestRun);
  // Between two corners, or one and the clip's end, there may be no room for the full run.
  const fullRoughness = full.roughness * (times[frame + 1] - times[frame]);
  const { run } = shorter.roughness < STRAIGHT * fullRoughness ? shorter : full;
  return stretchWithin(run, frame, times, difference);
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

export function pointOn({ from, to, seconds, bends, corner }: Stretch, blend: number): Vec3 {
  if (corner) {
    return blend < corner.blend
      ? vec3.lerp(from, corner.point, blend / corner.blend)
      : vec3.lerp(corner.point, to, (blend - corner.blend) / (1 - corner.blend));
  }
  let point = vec3.lerp(from, to, blend);
  let weight = blend * (blend - 1) * seconds * seconds;
  for (const { size, time } of bends) {
    point = vec3.addScaled(point, size, weight);
    weight *= blend * seconds - time;
  }
  return point;
}
