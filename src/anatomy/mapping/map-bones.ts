import { InputError, quote } from "../../schema/input-error.ts";
import { ROLES, type Role, type Roles } from "../roles.ts";
import { resolveBone, type BoneMap } from "./bone-map.ts";
import { isOnAllFours, lengthOf, type FourLimbs } from "./by-shape.ts";
import { assignRoles, findFourLimbs, type GivenRoles } from "./humanoid.ts";
import { findLimbPairs, type LimbPair } from "./limbs.ts";
import type { Skeleton } from "./skeleton.ts";

export type Mapping = {
  readonly source: "option" | "file" | "inferred";
  readonly reason: string;
} & (
  | { readonly kind: "humanoid"; readonly roles: Roles; readonly limbs: FourLimbs }
  | { readonly kind: "creature"; readonly pairs: readonly LimbPair[] }
);

const isOptional = (role: string): boolean => /^(spine|neck|head)$|Toes$/.test(role);

function resolveRoles(skeleton: Skeleton, { bones = {} }: BoneMap): GivenRoles {
  const roles: { [Name in Role]?: number | null } = {};
  for (const role of ROLES) {
    const [name, path] = [bones[role], ["boneMap", "bones", role]];
    if (name === undefined) continue;
    if (name === null && !isOptional(role)) {
      throw new InputError(
        path,
        'a humanoid needs this bone. Name it, or set "skeleton": "creature".',
      );
    }
    const node = name === null ? null : resolveBone(skeleton, name, path);
    const rival = ROLES.find((other) => node !== null && roles[other] === node);
    // A rig with no spine has its arms on its hips.
    if (rival && !(rival === "hips" && role === "chest")) {
      throw new InputError(path, `${quote(skeleton.label(node!))} is ${rival} already.`);
    }
    roles[role] = node;
  }
  return roles;
}

function checkLimbs(skeleton: Skeleton, { legs, arms }: FourLimbs): void {
  for (const limb of [...legs, ...arms]) {
    for (const [upper, lower] of [limb.slice(0, 2), limb.slice(1)]) {
      const [a, b] = [upper, lower].map((node) => quote(skeleton.label(node)));
      const path = ["boneMap", "bones"];
      if (skeleton.holds(lower, upper)) {
        throw new InputError(
          path,
          `${a} hangs from ${b}, so it cannot be the nearer to the trunk.`,
        );
      }
      if (skeleton.distance(upper, lower) <= 1e-3 * lengthOf(skeleton, limb)) {
        throw new InputError(path, `${a} and ${b} are in one place, so they are not two joints.`);
      }
    }
  }
}

/** Works out which bone is which, from the user's map, the file's own, names and shape in turn. */
export function mapBones(
  skeleton: Skeleton,
  stated: Readonly<Record<string, number>> | undefined,
  map: BoneMap = {},
): Mapping {
  let found: LimbPair[] | undefined;
  const pairs = (): LimbPair[] => (found ??= findLimbPairs(skeleton));
  if (map.skeleton === "creature" || (map.paws && !map.skeleton)) {
    return { kind: "creature", pairs: pairs(), source: "option", reason: "as the bone map says" };
  }
  const fromFile: Record<string, number | undefined> = {
    ...stated,
    chest: stated?.upperChest ?? stated?.chest,
  };
  const filed = ROLES.filter((role) => fromFile[role] !== undefined);
  const typed = resolveRoles(skeleton, map);
  const given = { ...Object.fromEntries(filed.map((role) => [role, fromFile[role]])), ...typed };
  const isTyped = map.skeleton === "humanoid" || Object.keys(typed).length > 0;
  const limbs = findFourLimbs(skeleton, given, pairs);
  if (!limbs && isTyped) {
    const missing = ROLES.filter((role) => /Arm|Hand|Leg|Foot/.test(role) && !(role in given));
    const reason = `two arms and two legs were not found. Name ${missing.join(", ")}.`;
    throw new InputError(["boneMap", "bones"], reason);
  }
  if (!limbs || (!isTyped && filed.length === 0 && isOnAllFours(skeleton, limbs))) {
    const reason = limbs ? "it stands on all fours" : "two arms and two legs were not found";
    return { kind: "creature", pairs: pairs(), source: "inferred", reason };
  }
  if (isTyped) checkLimbs(skeleton, limbs);
  const ways = [
    ...(isTyped ? ["the bone map"] : []),
    ...(filed.length > 0 ? ["the file's humanoid map"] : []),
    ...limbs.by.map((way) => (way === "names" ? "the bones' names" : "the skeleton's shape")),
  ];
  return {
    kind: "humanoid",
    roles: assignRoles(skeleton, limbs, given),
    limbs,
    source: isTyped ? "option" : filed.length > 0 ? "file" : "inferred",
    reason: `mapped by ${ways.join(" and ")}`,
  };
}
