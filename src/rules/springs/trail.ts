import { vec3, type ReadonlyVec3 } from "../../math/index.ts";
import { type Stretch, stretchWithin } from "./sampled-path.ts";

/** The highest degree of a fit. */
const DEGREE = 6;

/** A fit of one degree more has to be this much smoother, so that rounding never decides. */
const THRIFT = 1.05;

/** A path is smooth if its two highest terms are under this share of the largest bend. */
const SMOOTH = 0.6;

/** The latest frames of a live animation, oldest first. */
export interface Trail {
  /** Seconds, counted back from the latest frame. */
  readonly times: readonly number[];
  /** For each frame and joint, the divided differences that end there: first the point itself. */
  readonly differences: readonly (readonly (readonly ReadonlyVec3[])[])[];
}

export function startTrail(points: readonly ReadonlyVec3[]): Trail {
  return { times: [0], differences: [points.map((point) => [point])] };
}

export function extendTrail(trail: Trail, points: readonly ReadonlyVec3[], seconds: number): Trail {
  const past = trail.times.slice(-DEGREE).map((time) => time - seconds);
  const latest = trail.differences.at(-1)!.map((before, joint) => {
    const now = [points[joint]];
    past.forEach((_, i) =>
      now.push(vec3.scale(vec3.subtract(before[i], now[i]), 1 / past.at(-1 - i)!)),
    );
    return now;
  });
  return { times: [...past, 0], differences: [...trail.differences.slice(-DEGREE), latest] };
}

/** The size of each term of the polynomial through the trail, from the line's on. */
function termsOf({ times, differences }: Trail): number[] {
  let longest = 0;
  return times.slice(1).map((_, back) => {
    const degree = back + 1;
    longest = Math.max(longest, times.at(-degree)! - times.at(-degree - 1)!);
    let size = differences.at(-1)!.reduce((sum, ofJoint) => sum + vec3.length(ofJoint[degree]), 0);
    for (let i = 1; i <= degree; i++) size *= THRIFT * i * longest;
    return size;
  });
}

/**
 * How many frames back one polynomial can follow the path. On a smooth path its terms die away.
 * Otherwise they grow again where it would reach across a corner, so it ends at the smallest.
 */
export function smoothFrames(trail: Trail): number {
  const terms = termsOf(trail);
  const isSmooth = Math.max(...terms.slice(-2)) < SMOOTH * Math.max(0, ...terms.slice(1));
  return isSmooth ? terms.length : 1 + terms.indexOf(Math.min(...terms));
}

/** Each joint's path in the frame that began `age` frames ago, fitted to the last `degree`. */
export function pathsOf({ times, differences }: Trail, degree: number, age: number): Stretch[] {
  const now = times.length - 1;
  return differences[now].map((_, joint) =>
    stretchWithin(
      [now - degree, now],
      now - age,
      times,
      (first, last) => differences[last][joint][last - first],
    ),
  );
}
