import { vec3, type ReadonlyVec3 } from "../../math/index.ts";
import { cornerAfter, type Stretch, stretchWithin } from "./sampled-path.ts";

/** The highest degree of a fit. */
const DEGREE = 6;

/** A fit of one degree more has to be this much smoother, so that rounding never decides. */
const THRIFT = 1.05;

/** A path is smooth if its two highest terms are under this share of the largest bend. */
const SMOOTH = 0.6;

/** A corner shows when it is this many frames old at most, so no older frame is played again. */
export const HINDSIGHT = 3;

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
function smoothFrames(trail: Trail): number {
  const terms = termsOf(trail);
  const isSmooth = Math.max(...terms.slice(-2)) < SMOOTH * Math.max(0, ...terms.slice(1));
  return isSmooth ? terms.length : 1 + terms.indexOf(Math.min(...terms));
}

/**
 * Each joint's path in the latest frame, and before that in those that it has shed light on: one
 * that the same polynomial reaches back over, or those since a corner. Oldest first.
 */
export function latestPaths(trail: Trail): Stretch[][] {
  const { times, differences } = trail;
  const now = times.length - 1;
  const degree = smoothFrames(trail);
  const paths: Stretch[][] = [];
  for (let age = Math.min(HINDSIGHT, now); age > 0; age--) {
    const corners = differences[now].map((_, joint) =>
      cornerAfter(now - age, times, (frame) => differences[frame][joint][0]),
    );
    if (paths.length === 0 && age > Math.min(degree, 2) && !corners.some(Boolean)) continue;
    const run = [now - Math.max(degree, age), now] as const;
    const fit = (joint: number): Stretch =>
      stretchWithin(run, now - age, times, (first, last) => differences[last][joint][last - first]);
    paths.push(corners.map((corner, joint) => corner ?? fit(joint)));
  }
  return paths;
}
