import type { Take } from "../../clip/take.ts";
import { formatPath } from "../../schema/input-error.ts";
import type { Asset } from "./asset.ts";
import { PARTS } from "./channels.ts";
import type { Hierarchy } from "./hierarchy.ts";

/** VRM 1.0 names each bone of the thumb after the one before it in VRM 0.x. */
const THUMB_BONES = new Map([
  ["ThumbProximal", "ThumbMetacarpal"],
  ["ThumbIntermediate", "ThumbProximal"],
]);

type HumanBone = { bone?: unknown; node?: unknown } | null;
type Vrm = { humanoid?: { humanBones?: Record<string, HumanBone> } } | undefined;

/** The file's own map of a humanoid, with the names of VRM 1.0. */
export function readHumanoid(
  asset: Asset,
  { fromFile }: Hierarchy,
  warnings: string[],
): Record<string, number> | undefined {
  for (const extension of ["VRMC_vrm_animation", "VRMC_vrm", "VRM"]) {
    const humanBones = (asset.json.extensions?.[extension] as Vrm)?.humanoid?.humanBones ?? {};
    const entries = Object.entries(humanBones).flatMap(([key, entry]) => {
      const name = Array.isArray(humanBones)
        ? String(entry?.bone).replace(/Thumb\w+/, (old) => THUMB_BONES.get(old) ?? old)
        : key;
      const node = entry?.node ?? -1;
      if (typeof node === "number" && node in fromFile) return [[name, fromFile[node]] as const];
      const place = formatPath(["extensions", extension, "humanoid", "humanBones", name]);
      // VRM 0.x lists the bones that a model lacks with the node -1.
      if (node !== -1) warnings.push(`${place}: its node is not in the file, so it is left out.`);
      return [];
    });
    if (entries.length > 0) return Object.fromEntries(entries);
  }
  return undefined;
}

/**
 * A skin may list only the joints that it needs, and rigid parts need no skin. So a skeleton also
 * takes in the nodes that are animated, those between its bones and the empty ones below them.
 */
export function findSkeleton(
  asset: Asset,
  { nodes, toFile, fromFile }: Hierarchy,
  humanoid: Record<string, number> = {},
): Pick<Take, "bones" | "tips"> {
  const { skins = [], animations = [] } = asset.json;
  const known = new Set(Object.values(humanoid));
  skins.forEach(({ joints }, skin) => {
    joints.forEach((joint, i) => {
      asset.item("nodes", joint, ["skins", skin, "joints", i]);
      known.add(fromFile[joint]);
    });
  });
  const written = toFile.map((index) => asset.json.nodes![index]);
  const isRigged = known.size > 0;
  for (const { target } of animations.flatMap(({ channels }) => channels)) {
    const node = fromFile[target.node ?? -1];
    if (node === undefined || !PARTS.has(target.path) || written[node].camera !== undefined)
      continue;
    // Beside a rig, a node at the top is the armature itself or a prop.
    if (nodes[node].parent !== undefined || (!isRigged && written[node].children)) known.add(node);
  }

  const [isBelow, isAbove] = [nodes.map(() => false), nodes.map(() => false)];
  nodes.forEach(({ parent }, node) => {
    isBelow[node] = parent !== undefined && (known.has(parent) || isBelow[parent]);
  });
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { parent } = nodes[node];
    if (parent !== undefined && (known.has(node) || isAbove[node])) isAbove[parent] = true;
  }
  const [bones, tips]: number[][] = [[], []];
  written.forEach(({ mesh, camera, extensions, children = [] }, node) => {
    const isEmpty = mesh === undefined && camera === undefined && !extensions?.KHR_lights_punctual;
    if (known.has(node) || (isBelow[node] && isAbove[node])) bones.push(node);
    else if (isBelow[node] && isEmpty) (children.length > 0 ? bones : tips).push(node);
  });
  return { bones, tips };
}
