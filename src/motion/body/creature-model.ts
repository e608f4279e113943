import type { Limb, LimbPair } from "../../anatomy/mapping/limbs.ts";
import { best, meanOf, type Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { intoBasis } from "../../clip/basis.ts";
import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Lump } from "./flesh.ts";
import type { Leg } from "./kinematics.ts";
import type { BodyModel, ModelPart, ModelPoint } from "./model.ts";

/** A limb is a leg if it ends this near to the lowest limb's end, as a share of the height. */
const NEAR_THE_GROUND = 0.2;

export const volumeOf = (lumps: readonly Lump[]): number =>
  lumps.reduce((sum, { volume }) => sum + volume, 0);

/** The bones that a creature stands on at rest. */
export function findPaws(
  skeleton: Skeleton,
  pairs: readonly LimbPair[],
  up: ReadonlyVec3,
  height: number,
): number[] {
  const level = (node: number): number => vec3.dot(skeleton.rest.positions[node], up);
  const ends = pairs
    .flat()
    .map(([, , end]) => best([end, ...skeleton.below(end)], (node) => -level(node))!);
  const ground = Math.min(...ends.map(level));
  return ends.filter((end) => level(end) < ground + NEAR_THE_GROUND * height);
}

function legsOf(
  skeleton: Skeleton,
  pairs: readonly LimbPair[],
  paws: readonly number[],
  up: ReadonlyVec3,
): Leg[] {
  const { positions } = skeleton.rest;
  const middle = meanOf(skeleton.joints.map((joint) => positions[joint]));
  const isSided = (node: number, side: RegExp): boolean => side.test(skeleton.nodes[node].name);
  const names = paws.map((paw) => skeleton.label(paw));
  return paws.flatMap((paw, i) => {
    const [, knee, hip] = skeleton.lineage(paw);
    const limb: Limb | undefined =
      pairs.flat().find(([, , end]) => skeleton.holds(end, paw)) ??
      (hip === undefined ? undefined : [hip, knee, paw]);
    if (!limb) return [];
    // Where names do not tell, it is taken to face as glTF's and Blender's models do.
    const outward = vec3.subtract(positions[paw], middle);
    const isLeft =
      isSided(paw, /left|[._ ]l\b/i) ||
      (!isSided(paw, /right|[._ ]r\b/i) && outward[Math.abs(up[0]) > 0 ? 1 : 0] > 0);
    return {
      name: names.indexOf(names[i]) === i ? names[i] : `node ${paw}`,
      side: isLeft ? "left" : "right",
      hip: limb[0],
      knee: limb[1],
      ankle: limb[2],
      toes: paw === limb[2] ? undefined : paw,
      detached: false,
    };
  });
}

function partOf(
  skeleton: Skeleton,
  lumps: readonly Lump[],
  total: number,
  scale: number,
): ModelPart {
  const [{ node }, volume] = [lumps[0], volumeOf(lumps)];
  const mean = (of: (lump: Lump) => number): number =>
    lumps.reduce((sum, lump) => sum + lump.volume * of(lump), 0) / volume;
  const meanVector = (of: (lump: Lump) => Vec3): Vec3 =>
    lumps.reduce<Vec3>(
      (sum, lump) => vec3.addScaled(sum, of(lump), lump.volume / volume),
      [0, 0, 0],
    );
  const center = meanVector((lump) => lump.center);
  const arm = (lump: Lump): Vec3 => vec3.subtract(lump.center, center);
  // The long axis, by power iteration from the farthest lump.
  let axis = vec3.normalize(arm(best(lumps, (lump) => vec3.length(arm(lump)))!), vec3.Y);
  for (let round = 0; round < 8; round++) {
    axis = vec3.normalize(
      meanVector((lump) => vec3.scale(arm(lump), vec3.dot(arm(lump), axis))),
      axis,
    );
  }
  const lengthwise = mean((lump) => vec3.dot(arm(lump), axis) ** 2);
  const sideways = mean((lump) => vec3.dot(arm(lump), arm(lump))) - lengthwise;
  const own = mean((lump) => lump.gyration);
  const { positions, rotations, bases } = skeleton.rest;
  return {
    name: skeleton.label(node),
    node,
    share: volume / total,
    anchors: [
      [{ node, offset: intoBasis(bases[node], vec3.subtract(center, positions[node])) }, 1],
    ],
    axis: quat.rotate(quat.conjugate(rotations[node]), axis),
    across: (lengthwise + sideways / 2 + own) * scale ** 2,
    along: (sideways + own) * scale ** 2,
  };
}

export interface Creature {
  readonly skeleton: Skeleton;
  readonly pairs: readonly LimbPair[];
  readonly paws: readonly number[];
  readonly lumps: readonly Lump[];
  /** In the file's unit. */
  readonly height: number;
}

/** One part for each bone that carries flesh, of even density. `scale` is in metres a unit. */
export function creatureModel(
  { skeleton, pairs, paws, lumps, height }: Creature,
  scale: number,
  up: ReadonlyVec3,
): BodyModel {
  const byNode = new Map<number, Lump[]>();
  for (const lump of lumps.filter(({ volume }) => volume > 0)) {
    if (!byNode.has(lump.node)) byNode.set(lump.node, []);
    byNode.get(lump.node)!.push(lump);
  }
  const total = volumeOf(lumps);
  const parts = [...byNode.values()].map((own) => partOf(skeleton, own, total, scale));
  const legs = legsOf(skeleton, pairs, paws, up);
  const pawPoints = paws.map((node): ModelPoint => {
    const name = legs.find((leg) => (leg.toes ?? leg.ankle) === node)?.name ?? skeleton.label(node);
    return { name, kind: "paw", part: name, node, radius: 0.02 * height * scale };
  });
  const trunk = parts.filter(
    ({ node, share }) =>
      share > 0.5 / parts.length && !legs.some(({ hip }) => skeleton.holds(hip, node)),
  );
  const trunkPoints = trunk.map(({ name, anchors, along }): ModelPoint => {
    return { name, kind: "back", part: "back", radius: Math.sqrt(2 * along), ...anchors[0][0] };
  });
  return { parts, points: [...pawPoints, ...trunkPoints], legs };
}
