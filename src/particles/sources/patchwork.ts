import type { Points } from "../../geometry/points.ts";
import type { BirthBatch } from "../hooks.ts";

/** Triangles at one moment. It is never changed, so a checkpoint may keep it. */
export interface Patchwork {
  readonly positions: Points;
  readonly indices: Points;
  /** At the vertices. Without them, each triangle has its own. */
  readonly normals: Points | undefined;
  /** For each triangle, twice the area up to and including it. */
  readonly areas: Float64Array;
}

export function patchworkOf(positions: Points, indices: Points, normals?: Points): Patchwork {
  const areas = new Float64Array(indices.length / 3);
  const cross = new Float64Array(3);
  for (let triangle = 0, sum = 0; triangle < areas.length; triangle++) {
    cross.fill(0);
    addAreaNormal(cross, positions, indices, triangle, 1);
    areas[triangle] = sum += lengthOf(cross);
  }
  return { positions, indices, normals, areas };
}

const lengthOf = (v: Float64Array): number => Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);

function addAreaNormal(
  sum: Float64Array,
  p: Points,
  indices: Points,
  triangle: number,
  weight: number,
): void {
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  for (let x = 0, y = 1, z = 2; x < 3; x++, y = z, z = x - 1) {
    const turn = (p[b + y] - p[a + y]) * (p[c + z] - p[a + z]);
    sum[x] += weight * (turn - (p[b + z] - p[a + z]) * (p[c + y] - p[a + y]));
  }
}

/** The same triangles at two moments, between which each vertex goes in a straight line. */
export interface Passage {
  readonly from: Patchwork;
  readonly to: Patchwork;
  /** The shares of the way that pass in a second. */
  readonly pace: number;
}

/** A blend of two running sums is the running sum of the blended areas. */
function triangleAt({ from, to }: Passage, blend: number, share: number): number {
  const rest = 1 - blend;
  let low = 0;
  let high = to.areas.length - 1;
  const area = share * (rest * from.areas[high] + blend * to.areas[high]);
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rest * from.areas[middle] + blend * to.areas[middle] > area) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A random number has 24 bits, too few to weigh the triangles of a large mesh. A second adds more. */
const RANDOM_GRAIN = 1 / 0x1000000;

const normal = new Float64Array(3);

/** Places one birth, uniformly by the area that there is `blend` of the way through a passage. */
export function placeBirth(
  passage: Passage,
  blend: number,
  batch: BirthBatch,
  index: number,
): void {
  const { from, to, pace } = passage;
  const { randoms } = batch;
  const share = randoms[4 * index] + RANDOM_GRAIN * randoms[4 * index + 3];
  const triangle = triangleAt(passage, blend, share);
  const reach = Math.sqrt(randoms[4 * index + 1]);
  const [u, w] = [1 - reach, reach * randoms[4 * index + 2]];
  const v = reach - w;
  const a = 3 * to.indices[3 * triangle];
  const b = 3 * to.indices[3 * triangle + 1];
  const c = 3 * to.indices[3 * triangle + 2];
  const [p, q, m, n] = [from.positions, to.positions, from.normals, to.normals];
  for (let k = 0; k < 3; k++) {
    const start = u * p[a + k] + v * p[b + k] + w * p[c + k];
    const move = u * q[a + k] + v * q[b + k] + w * q[c + k] - start;
    batch.positions[3 * index + k] = start + blend * move;
    batch.velocities[3 * index + k] = pace * move;
    normal[k] =
      m && n
        ? (1 - blend) * (u * m[a + k] + v * m[b + k] + w * m[c + k]) +
          blend * (u * n[a + k] + v * n[b + k] + w * n[c + k])
        : 0;
  }
  if (lengthOf(normal) === 0) {
    addAreaNormal(normal, p, to.indices, triangle, 1 - blend);
    addAreaNormal(normal, q, to.indices, triangle, blend);
  }
  // A mesh that has shrunk to nothing faces no way.
  if (lengthOf(normal) === 0) normal[1] = 1;
  const length = lengthOf(normal);
  for (let k = 0; k < 3; k++) batch.normals[3 * index + k] = normal[k] / length;
}
