import { vec3 } from "../../math/index.ts";
import { best, type Skeleton } from "./skeleton.ts";

/** The joints at the ends of a limb's two long bones: hip, knee and ankle, or an arm's. */
export type Limb = readonly [upper: number, middle: number, end: number];
export type LimbPair = readonly [Limb, Limb];

/** A stretch of skeleton that never bends: one bone, or one and its twist bone. */
interface Rod {
  readonly from: number;
  readonly to: number;
  readonly length: number;
  /** Below 1 for a split one, and the lower the less it is split in the middle. */
  readonly trust: number;
}

/** Pairs are sought among this many of the longest, which bounds the work on a rig with hair. */
const MOST_CANDIDATES = 200;
const STRAIGHT = 0.12;

const ratio = (a: number, b: number): number => Math.min(a, b) / Math.max(a, b);

/** The rods that start at each joint. Bones of no length are stepped over. */
function findRods(skeleton: Skeleton): Map<number, Rod[]> {
  const lengths = new Map<number, number>();
  for (const joint of skeleton.joints) {
    const parent = skeleton.parent(joint);
    if (parent === undefined) continue;
    const length = skeleton.distance(parent, joint);
    // A bone that stretches this much is a control, or the way from the floor to the hips.
    if (skeleton.slack(parent, joint) <= 0.5 * length + 1e-9) lengths.set(joint, length);
  }
  const tiny = 1e-3 * (best(lengths.values(), (length) => length) ?? 0);
  const plain = new Map<number, Rod[]>();
  for (const from of [...skeleton.joints].reverse()) {
    const rods = skeleton.children(from).flatMap((to): Rod[] => {
      const length = lengths.get(to);
      if (length === undefined) return [];
      if (length > tiny) return [{ from, to, length, trust: 1 }];
      return plain.get(to)!.map((rod) => ({ ...rod, from }));
    });
    plain.set(from, rods);
  }
  const continues = (first: Rod, second: Rod): boolean =>
    ratio(first.length, second.length) > 0.6 &&
    skeleton.poses.every(({ positions }) => {
      const along = ({ from, to }: Rod) => vec3.subtract(positions[to], positions[from]);
      return vec3.angleBetween(along(first), along(second)) < STRAIGHT;
    });
  const joined = (first: Rod): Rod[] =>
    plain
      .get(first.to)!
      .filter((second) => continues(first, second))
      .map(({ to, length }) => ({
        ...first,
        to,
        length: first.length + length,
        trust: 0.9 * ratio(first.length, length),
      }));
  return new Map([...plain].map(([from, rods]) => [from, [...rods, ...rods.flatMap(joined)]]));
}

function findCandidates(skeleton: Skeleton) {
  const rods = findRods(skeleton);
  const candidates = [...rods.values()].flat().flatMap((upper) =>
    rods.get(upper.to)!.map((lower) => {
      const limb: Limb = [upper.from, upper.to, lower.to];
      const [short, long] = [upper.length, lower.length].sort((a, b) => a - b);
      // A twist bone that ends beside the forearm leads nowhere, and the hand does.
      const onward = skeleton.children(lower.to).length > 0 ? 1.05 : 1;
      return {
        limb,
        upper,
        lower,
        score: (short + 0.1 * long) * upper.trust * lower.trust * onward,
      };
    }),
  );
  // Of two nodes in one place, the lower is the one that turns the bone.
  candidates.sort((a, b) => b.score - a.score || b.limb[0] - a.limb[0]);
  const longest = candidates.slice(0, MOST_CANDIDATES);
  // Where another limb branches off at the bend, it is a spine.
  return longest.filter(({ limb: [, middle, end], score }) =>
    longest.every(
      ({ limb: [other], score: size }) =>
        size < 0.8 * score ||
        !skeleton.holds(middle, other) ||
        skeleton.holds(other, end) ||
        skeleton.holds(end, other),
    ),
  );
}

/** The limbs that have a twin, longest first, in no order of left and right. */
export function findLimbPairs(skeleton: Skeleton): LimbPair[] {
  const candidates = findCandidates(skeleton);
  const pairs: LimbPair[] = [];
  const related = (a: Limb, b: Limb) => skeleton.holds(a[0], b[0]) || skeleton.holds(b[0], a[0]);
  let least = 0;
  for (const one of candidates) {
    if (one.score < least) break;
    const coincides = (a: Limb, b: Limb): boolean =>
      skeleton.distance(a[1], b[1]) + skeleton.distance(a[0], b[0]) < 0.1 * one.score;
    const isFree = (limb: Limb, taken: readonly Limb[]): boolean =>
      taken.every((other) => !related(limb, other) && !coincides(limb, other));
    if (!isFree(one.limb, pairs.flat())) continue;
    const taken = [one.limb, ...pairs.flat()];
    const likeness = ({ upper, lower }: typeof one): number =>
      Math.min(ratio(upper.length, one.upper.length), ratio(lower.length, one.lower.length));
    // Two that start in one place start with collarbones.
    const isApart = ({ limb }: typeof one): boolean =>
      skeleton.distance(limb[0], one.limb[0]) > 0.12 * one.upper.length;
    const isAbreast = ({ limb }: typeof one): boolean => {
      const fork = skeleton.fork([limb[0], one.limb[0]]);
      if (fork === undefined) return true;
      return ratio(skeleton.distance(fork, limb[0]), skeleton.distance(fork, one.limb[0])) > 0.7;
    };
    const twins = candidates.filter(
      (other) => likeness(other) > 0.8 && isFree(other.limb, taken) && isAbreast(other),
    );
    // A quadruped's four legs are alike, and twins share the lowest fork.
    const depth = ({ limb }: typeof one): number =>
      skeleton.lineage(skeleton.fork([limb[0], one.limb[0]]) ?? 0).length;
    const nearness = ({ limb }: typeof one): number =>
      one.score / (one.score + skeleton.distance(limb[0], one.limb[0]));
    const twin = best(twins, (other) => likeness(other) + nearness(other) + 0.01 * depth(other));
    if (!twin || !isApart(twin)) continue;
    pairs.push([one.limb, twin.limb]);
    least ||= 0.3 * one.score;
  }
  return pairs;
}
