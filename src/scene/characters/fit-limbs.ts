import type { ClipNode } from "../../clip/clip.ts";
import type { Skin } from "../../clip/take.ts";
import { boundsOf, pointAt, type Points, spreadOf } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import { capsulesRound, type PlacedCapsule } from "./capsules.ts";

/** Shares of the whole mesh's size. Less flesh than this, such as a finger's, rides on its parent. */
const LEAST_LENGTH = 0.04;
/** Flat flesh, such as an ear's or a wing's, is made this thick. */
const LEAST_THICKNESS = 0.004;

const TETRAHEDRON: Vec3[] = [
  [1, 1, 1],
  [1, -1, -1],
  [-1, 1, -1],
  [-1, -1, 1],
];

function sizeOf(points: Points): number {
  const { low, high } = boundsOf(points);
  return vec3.distance(low, high);
}

/** Each vertex goes to the node that pulls it most, and an edge between two is shared half-way. */
function cloudsOf({ positions, indices, nodes, weights }: Skin, count: number): number[][] {
  const clouds = Array.from({ length: count }, (): number[] => []);
  const owners = new Uint32Array(positions.length / 3).map((_, vertex) => {
    const own = weights.subarray(4 * vertex, 4 * vertex + 4);
    return nodes[4 * vertex + own.indexOf(Math.max(...own))];
  });
  for (const vertex of new Set(indices)) clouds[owners[vertex]].push(...pointAt(positions, vertex));
  indices.forEach((a, corner) => {
    const b = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    if (owners[a] === owners[b]) return;
    const middle = vec3.lerp(pointAt(positions, a), pointAt(positions, b), 0.5);
    for (const end of [a, b]) clouds[owners[end]].push(...middle);
  });
  return clouds;
}

function thickened(cloud: number[], thickness: number): Points {
  if (spreadOf(cloud).thickness > thickness) return cloud;
  return Array.from({ length: cloud.length / 3 }, (_, i) => pointAt(cloud, i)).flatMap((point) =>
    TETRAHEDRON.flatMap((way) => vec3.addScaled(point, way, thickness / 2)),
  );
}

/** Capsules round the flesh of each node that has some. The skin is in the pose to fit. */
export function fitLimbs(
  skin: Skin,
  nodes: readonly ClipNode[],
): (PlacedCapsule & { node: number })[] {
  const size = sizeOf(skin.positions);
  const clouds = cloudsOf(skin, nodes.length);
  const isLarge = clouds.map((cloud) => cloud.length > 0 && sizeOf(cloud) > LEAST_LENGTH * size);
  const carriers: (number | undefined)[] = [];
  nodes.forEach(({ parent }, node) => {
    const carrier = (carriers[node] = isLarge[node] ? node : carriers[parent ?? -1]);
    if (carrier === undefined || carrier === node) return;
    clouds[carrier] = clouds[carrier].concat(clouds[node].splice(0));
  });
  return clouds.flatMap((cloud, node) =>
    cloud.length === 0 || size === 0
      ? []
      : capsulesRound(thickened(cloud, LEAST_THICKNESS * size)).map((part) => ({ ...part, node })),
  );
}
