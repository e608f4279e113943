import type { ClipNode } from "../../clip/clip.ts";
import type { Skin } from "../../clip/take.ts";
import { boundsOf, pointAt, type Points, spreadOf } from "../../geometry/points.ts";
import { quickhull } from "../../geometry/quickhull.ts";
import { quat, vec3, type Vec3 } from "../../math/index.ts";
import type { NodeFrame } from "../../particles/sources/skinning.ts";
import type { Shape } from "../../schema/index.ts";
import { poseOfFrame } from "./poser.ts";

/** Enough to keep within about a twentieth of a round limb's radius. */
const CORNERS = 48;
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

const listOf = (points: Points): Vec3[] =>
  Array.from({ length: points.length / 3 }, (_, i) => pointAt(points, i));

function cornersOf(cloud: Points, thickness: number): Vec3[] {
  const thickened = (point: Vec3) =>
    TETRAHEDRON.flatMap((way) => vec3.addScaled(point, way, thickness / 2));
  const points = spreadOf(cloud).thickness > thickness ? cloud : listOf(cloud).flatMap(thickened);
  const facets = quickhull(points, spreadOf(points), thickness / 20, CORNERS);
  return [...new Set(facets.flatMap(({ corners }) => corners))].map((i) => pointAt(points, i));
}

/** For each node that has flesh, the hull of it in the node's own axes. The skin is posed by `frames`. */
export function fitHulls(
  skin: Skin,
  nodes: readonly ClipNode[],
  frames: readonly NodeFrame[],
): Map<number, Shape> {
  const size = sizeOf(skin.positions);
  const clouds = cloudsOf(skin, nodes.length);
  const isLarge = clouds.map((cloud) => cloud.length > 0 && sizeOf(cloud) > LEAST_LENGTH * size);
  const carriers: (number | undefined)[] = [];
  nodes.forEach(({ parent }, node) => {
    const carrier = (carriers[node] = isLarge[node] ? node : carriers[parent ?? -1]);
    if (carrier === undefined || carrier === node) return;
    clouds[carrier] = clouds[carrier].concat(clouds[node].splice(0));
  });
  const hulls = new Map<number, Shape>();
  clouds.forEach((cloud, node) => {
    if (cloud.length === 0 || size === 0) return;
    const { position, rotation } = poseOfFrame(frames[node]);
    const points = cornersOf(cloud, LEAST_THICKNESS * size).flatMap((corner) =>
      quat.rotate(quat.conjugate(rotation), vec3.subtract(corner, position)),
    );
    hulls.set(node, { type: "hull", points: Float64Array.from(points) });
  });
  return hulls;
}
