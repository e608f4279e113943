import { ARM_PARTS, LEG_PARTS, SIDES, type Role, type Roles } from "../roles.ts";
import { BoneNames } from "./by-name.ts";
import { findHead, lengthOf, orderLike, sortLimbs, type FourLimbs } from "./by-shape.ts";
import type { Limb, LimbPair } from "./limbs.ts";
import { best, type Skeleton } from "./skeleton.ts";

/** Roles that are settled already. `null` says that no bone has the role. */
export type GivenRoles = { readonly [Name in Role]?: number | null };

export interface FoundLimbs extends FourLimbs {
  readonly by: readonly ("names" | "shape")[];
}

const LIMB_PARTS = { arm: ARM_PARTS, leg: LEG_PARTS.slice(0, 3) };

/** A leg that ends in a tip may have its foot elsewhere in the hierarchy, kept there by IK. */
function withFoot(skeleton: Skeleton, leg: Limb): Limb {
  const [hip, knee, end] = leg;
  if (skeleton.children(end).length > 0) return leg;
  const loose = skeleton.bones.filter(
    (bone) => !skeleton.holds(hip, bone) && !skeleton.holds(bone, hip),
  );
  const foot = best(loose, (bone) => -skeleton.distance(bone, end));
  const isThere =
    foot !== undefined && skeleton.distance(foot, end) < 0.1 * lengthOf(skeleton, leg);
  return isThere && skeleton.isTip(end) ? [hip, knee, foot] : leg;
}

/** Each limb from the given roles, or else its bones' names, or else the skeleton's shape. */
export function findFourLimbs(
  skeleton: Skeleton,
  given: GivenRoles,
  pairs: () => readonly LimbPair[],
): FoundLimbs | undefined {
  const names = new BoneNames(skeleton);
  const by = new Set<"names" | "shape">();
  const pairOf = (kind: "arm" | "leg", model?: LimbPair): LimbPair | undefined => {
    const stated = SIDES.map((side) => LIMB_PARTS[kind].map((part) => given[`${side}${part}`]));
    const known = SIDES.map((side, i) => {
      const [upper, middle, end] = stated[i].map((node) => node ?? undefined);
      const isWhole = upper !== undefined && middle !== undefined && end !== undefined;
      if (isWhole) return [upper, middle, end] as const;
      const named = names.limb(kind, side);
      if (named) by.add("names");
      return named;
    });
    if (known.includes(undefined)) {
      let shaped = sortLimbs(skeleton, pairs())?.[`${kind}s`];
      if (!shaped) return undefined;
      if (model) shaped = orderLike(skeleton, shaped, model);
      // What is known of a side outranks what its shape suggests.
      const isOn = (side: number, limb: Limb): boolean =>
        limb.some((node) => (known[side] ?? stated[side]).includes(node));
      if (isOn(0, shaped[1]) || isOn(1, shaped[0])) shaped = [shaped[1], shaped[0]];
      by.add("shape");
      shaped.forEach((limb, i) => (known[i] ??= kind === "leg" ? withFoot(skeleton, limb) : limb));
    }
    const [left, right] = known.map((limb, i): Limb => {
      const at = (joint: number): number => stated[i][joint] ?? limb![joint];
      return [at(0), at(1), at(2)];
    });
    return [left, right];
  };
  const legs = pairOf("leg");
  const arms = legs && pairOf("arm", legs);
  if (!arms || new Set([...legs, ...arms].flat()).size < 12) return undefined;
  return { legs, arms, by: [...by].sort() };
}

function findToes(skeleton: Skeleton, named: readonly number[], foot: number): number | undefined {
  const bones = skeleton.below(foot).filter((node) => !skeleton.isTip(node));
  const reach = (node: number): number => skeleton.distance(foot, node);
  const next = bones.filter((node) => skeleton.parent(node) === foot && reach(node) > 0);
  return named.find((node) => bones.includes(node)) ?? best(next, reach);
}

function findMidline(skeleton: Skeleton, names: BoneNames, limbs: FourLimbs, given: GivenRoles) {
  const [thighs, arms] = [limbs.legs, limbs.arms].map((pair) => pair.map((limb) => limb[0]));
  const size = lengthOf(skeleton, limbs.legs[0]);
  const from = (nodes: number[], node: number): number =>
    (skeleton.distance(nodes[0], node) + skeleton.distance(nodes[1], node)) / 2;
  const limbTops = [...thighs, ...arms];
  const central = skeleton.bones.filter(
    (bone) => !limbTops.some((top) => skeleton.holds(top, bone)),
  );
  /** The bone that a pair of limbs hangs from or, where they hang from afar, the nearest. */
  const carrier = (pair: number[]): number | undefined => {
    const fork = skeleton.fork(pair);
    const span = skeleton.distance(pair[0], pair[1]);
    if (fork !== undefined && from(pair, fork) < span / 2 + 0.4 * size) return fork;
    const lopsided = (bone: number): number =>
      Math.abs(skeleton.distance(pair[0], bone) - skeleton.distance(pair[1], bone));
    return best(central, (bone) => -from(pair, bone) - 2 * lopsided(bone));
  };
  const named = (part: "hips" | "neck" | "head", near: number[]): number | undefined =>
    names.find(part).find((node) => from(near, node) < size);

  const hips = given.hips ?? named("hips", thighs) ?? carrier(thighs) ?? thighs[0];
  const head = given.head ?? named("head", arms) ?? findHead(skeleton, limbs);
  const aboveHead = head === undefined ? [] : skeleton.lineage(head).slice(1);
  const namedNeck = given.neck ?? named("neck", arms);
  let chest = given.chest ?? carrier(arms) ?? hips;
  // A Biped's collarbones hang from its neck.
  if (chest === namedNeck) chest = skeleton.parent(chest) ?? chest;
  const between = (line: number[], top: number): number[] =>
    line.filter((node) => node !== top && skeleton.holds(top, node) && central.includes(node));
  const back = between(skeleton.lineage(chest).slice(1), hips);
  const spine = best(back, (node) => -Math.abs(from(thighs, node) - 0.6 * from(arms, node)));
  return { hips, spine, chest, neck: namedNeck ?? between(aboveHead, chest).at(-1), head };
}

export function assignRoles(skeleton: Skeleton, limbs: FourLimbs, given: GivenRoles): Roles {
  const names = new BoneNames(skeleton);
  const found: Roles = findMidline(skeleton, names, limbs, given);
  SIDES.forEach((side, i) => {
    ARM_PARTS.forEach((part, joint) => (found[`${side}${part}`] = limbs.arms[i][joint]));
    LIMB_PARTS.leg.forEach((part, joint) => (found[`${side}${part}`] = limbs.legs[i][joint]));
    found[`${side}Toes`] = findToes(skeleton, names.find("toes", side), limbs.legs[i][2]);
  });
  const entries = Object.entries({ ...found, ...given });
  return Object.fromEntries(entries.filter(([, node]) => typeof node === "number"));
}
