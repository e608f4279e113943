import { vec3 } from "../../math/index.ts";
import type { Limb, LimbPair } from "./limbs.ts";
import { best, directionIn, meanOf, median, type Skeleton } from "./skeleton.ts";
import type { Snapshot } from "./snapshot.ts";

/** Each pair is left, then right. */
export interface FourLimbs {
  readonly legs: LimbPair;
  readonly arms: LimbPair;
}

const tops = (pair: LimbPair): number[] => pair.map((limb) => limb[0]);
const ends = (pair: LimbPair): number[] => pair.map((limb) => limb[2]);

export function lengthOf(skeleton: Skeleton, [upper, middle, end]: Limb): number {
  return skeleton.distance(upper, middle) + skeleton.distance(middle, end);
}

/** Positive if the first leg is the left one, since toes point forward and knees bend forward. */
function leftness(skeleton: Skeleton, legs: LimbPair): number {
  const votes = legs.flatMap(([hip, knee, ankle]) => {
    const toe = best(skeleton.below(ankle), (node) => skeleton.distance(ankle, node));
    return skeleton.poses.map((pose) => {
      const left = directionIn(pose, [legs[1][0]], [legs[0][0]]);
      const [thigh, shank] = [directionIn(pose, [hip], [knee]), directionIn(pose, [knee], [ankle])];
      const foot = toe === undefined ? vec3.ZERO : directionIn(pose, [ankle], [toe]);
      return vec3.dot(left, vec3.add(vec3.cross(thigh, shank), vec3.cross(foot, shank)));
    });
  });
  return votes.reduce((sum, vote) => sum + vote, 0);
}

/** `pair` in the order of `model`'s sides. */
export function orderLike(skeleton: Skeleton, pair: LimbPair, model: LimbPair): LimbPair {
  const across = (pose: Snapshot, [a, b]: LimbPair) => directionIn(pose, [a[0]], [b[0]]);
  const agreement = skeleton.poses.map((pose) => vec3.dot(across(pose, pair), across(pose, model)));
  return median(agreement) >= 0 ? pair : [pair[1], pair[0]];
}

/** Tells legs from arms, and left from right, among the two longest pairs of limbs. */
export function sortLimbs(skeleton: Skeleton, pairs: readonly LimbPair[]): FourLimbs | undefined {
  if (pairs.length < 2) return undefined;
  const [first, second] = pairs;
  const forks = [first, second].map((pair) => skeleton.fork(tops(pair)) ?? -1);
  // Skeletons grow from the hips. Where that says nothing, legs are the longer.
  const isSecondLower =
    forks[0] !== forks[1] &&
    skeleton.holds(forks[1], forks[0]) &&
    tops(second).every(
      (top) => skeleton.slack(forks[1], top) < 0.1 * lengthOf(skeleton, second[0]),
    );
  const [lower, upper] = isSecondLower ? [second, first] : [first, second];
  const legs: LimbPair = leftness(skeleton, lower) >= 0 ? lower : [lower[1], lower[0]];
  return { legs, arms: orderLike(skeleton, upper, legs) };
}

/** Whether it rests with all four limbs under a level trunk, and does not get up. */
export function isOnAllFours(skeleton: Skeleton, { legs, arms }: FourLimbs): boolean {
  const down = (pose: Snapshot, pair: LimbPair) => directionIn(pose, tops(pair), ends(pair));
  const uprightness = (pose: Snapshot): number =>
    -vec3.dot(directionIn(pose, tops(legs), tops(arms)), down(pose, legs));
  const { rest, poses } = skeleton;
  return (
    Math.abs(uprightness(rest)) < 0.75 &&
    vec3.dot(down(rest, legs), down(rest, arms)) > 0.5 &&
    median(poses.map(uprightness)) < 0.75
  );
}

/** The last bone on the midline above the shoulders, before the face and hair branch off. */
export function findHead(skeleton: Skeleton, { legs, arms }: FourLimbs): number | undefined {
  const limbs = [...tops(legs), ...tops(arms)];
  const size = lengthOf(skeleton, legs[0]);
  const rise = (node: number): number =>
    median(
      skeleton.poses.map((pose) => {
        const shoulders = meanOf(tops(arms).map((arm) => pose.positions[arm]));
        const offset = vec3.subtract(pose.positions[node], shoulders);
        const height = vec3.dot(offset, directionIn(pose, tops(legs), tops(arms)));
        return 2 * height - vec3.length(offset);
      }),
    );
  const isClear = (node: number): boolean =>
    limbs.every((limb) => !skeleton.holds(limb, node) && !skeleton.holds(node, limb));
  const trunk = skeleton.fork(limbs);
  const clear = (trunk === undefined ? skeleton.joints : skeleton.below(trunk)).filter(isClear);
  const top = best(clear, rise);
  if (top === undefined || rise(top) <= 0) return undefined;
  const chain = skeleton.lineage(top).filter((node) => clear.includes(node));
  chain.reverse();
  const face = chain.find((node) => skeleton.children(node).length > 1 && rise(node) > 0.05 * size);
  if (face !== undefined) return face;
  const last = chain.at(-1)!;
  // A last bone as long as a skull marks its top.
  const isCrown =
    skeleton.isTip(last) ||
    (chain.length > 2 && skeleton.distance(chain.at(-2)!, last) > 0.16 * size);
  return isCrown ? chain.at(-2) : last;
}
