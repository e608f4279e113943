import { type ClipNode, IDENTITY_POSE, type Pose } from "../../clip/clip.ts";
import { quat, type Quat, type Vec3 } from "../../math/index.ts";
import type { Asset } from "./asset.ts";
import type { Item } from "./json.ts";
import { poseOf } from "./matrix.ts";

const MAX_DEPTH = 1000;

/** A file's nodes in a clip's order, which has parents first. */
export interface Hierarchy {
  readonly nodes: readonly ClipNode[];
  /** For each of those, its index in the file. */
  readonly toFile: readonly number[];
  readonly fromFile: readonly number[];
}

function restOf({ matrix, translation, rotation, scale }: Item<"nodes">): Pose {
  if (matrix && !(translation || rotation || scale)) return poseOf(matrix);
  return {
    position: (translation as Vec3) ?? IDENTITY_POSE.position,
    rotation: rotation?.some(Boolean) ? quat.normalize(rotation as Quat) : IDENTITY_POSE.rotation,
    scale: (scale as Vec3) ?? IDENTITY_POSE.scale,
  };
}

export function readHierarchy(asset: Asset): Hierarchy {
  const written = asset.json.nodes ?? [];
  const parents = new Map<number, number>();
  written.forEach(({ children = [] }, parent) => {
    children.forEach((child, i) => {
      const path = ["nodes", parent, "children", i];
      asset.item("nodes", child, path);
      if (parents.has(child)) {
        throw asset.fault(
          path,
          `nodes[${child}] is already a child of nodes[${parents.get(child)}].`,
        );
      }
      parents.set(child, parent);
    });
  });

  const nodes: ClipNode[] = [];
  const toFile: number[] = [];
  const fromFile = written.map(() => -1);
  const visit = (index: number, parent: number | undefined, depth: number): void => {
    if (depth > MAX_DEPTH)
      throw asset.fault(["nodes", index], `nodes may nest at most ${MAX_DEPTH} deep.`);
    const node = written[index];
    fromFile[index] = nodes.length;
    toFile.push(index);
    nodes.push({ name: node.name ?? "", parent, rest: restOf(node), tracks: {} });
    for (const child of node.children ?? []) visit(child, fromFile[index], depth + 1);
  };
  for (const index of written.keys()) if (!parents.has(index)) visit(index, undefined, 0);

  let stranded = fromFile.indexOf(-1);
  if (stranded < 0) return { nodes, toFile, fromFile };
  // It may only hang from the loop, but this many steps up end on it.
  for (let step = 0; step < written.length; step++) stranded = parents.get(stranded)!;
  throw asset.fault(["nodes", stranded], "it is among its own descendants.");
}
