import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { Skin } from "../../clip/take.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import { vectorAt } from "./series.ts";

/** A small ball of a body at rest, in the file's space, and the node that carries it. */
export interface Lump {
  readonly node: number;
  readonly center: Vec3;
  readonly volume: number;
  /** Its own squared radius of gyration. */
  readonly gyration: number;
}

/** Cells along the longest side of a mesh, and the most vertices that each cell is compared with. */
const CELLS = 48;
const MOST_VERTICES = 1500;

/** Where lines along Z through the middles of a grid's cells cross the skin, and which way. */
function crossings({ positions, indices }: Skin, low: Vec3, cell: number) {
  const columns = new Map<number, [z: number, way: number][]>();
  // Off the middle by an odd amount, so that no line runs along an edge of a regular mesh.
  const [shiftX, shiftY] = [0.5013, 0.4979];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => {
      const [x, y, z] = vec3.subtract(vectorAt(positions, indices[at + corner]), low);
      return [x / cell - shiftX, y / cell - shiftY, z / cell];
    });
    const area = (p: number[], q: number[], x: number, y: number): number =>
      (p[0] - x) * (q[1] - y) - (p[1] - y) * (q[0] - x);
    const whole = area(a, b, c[0], c[1]);
    if (whole === 0) continue;
    for (let x = Math.ceil(Math.min(a[0], b[0], c[0])); x <= Math.max(a[0], b[0], c[0]); x++) {
      for (let y = Math.ceil(Math.min(a[1], b[1], c[1])); y <= Math.max(a[1], b[1], c[1]); y++) {
        const [u, v] = [area(b, c, x, y) / whole, area(c, a, x, y) / whole];
        if (u < 0 || v < 0 || u + v > 1) continue;
        const key = x * (CELLS + 1) + y;
        if (!columns.has(key)) columns.set(key, []);
        columns.get(key)!.push([u * a[2] + v * b[2] + (1 - u - v) * c[2], Math.sign(whole)]);
      }
    }
  }
  return [...columns].map(([key, hits]) => ({
    x: Math.floor(key / (CELLS + 1)) + shiftX,
    y: (key % (CELLS + 1)) + shiftY,
    hits: hits.sort((p, q) => p[0] - q[0]),
  }));
}

/** What a skin encloses, each lump weighted to bones as the vertex nearest to it is. */
export function lumpsOfSkin(skin: Skin): Lump[] {
  const { positions, nodes, weights } = skin;
  const low: Vec3 = [Infinity, Infinity, Infinity];
  positions.forEach((value, i) => (low[i % 3] = Math.min(low[i % 3], value)));
  const cell = positions.reduce((most, value, i) => Math.max(most, value - low[i % 3]), 0) / CELLS;
  if (!(cell > 0 && cell < Infinity)) return [];
  const stride = Math.ceil(positions.length / 3 / MOST_VERTICES);
  const nearestTo = ([x, y, z]: Vec3): number => {
    let [nearest, least] = [0, Infinity];
    for (let at = 0; at < positions.length; at += 3 * stride) {
      const gap =
        (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2;
      if (gap < least) [nearest, least] = [at / 3, gap];
    }
    return nearest;
  };
  const lumps: Lump[] = [];
  for (const { x, y, hits } of crossings(skin, low, cell)) {
    // Counting the way of each crossing makes shells that overlap one solid.
    let winding = 0;
    for (let hit = 0; hit + 1 < hits.length; hit++) {
      winding += hits[hit][1];
      if (winding === 0) continue;
      const depth = hits[hit + 1][0] - hits[hit][0];
      const count = Math.ceil(depth);
      for (let step = 0; step < count; step++) {
        const z = hits[hit][0] + ((step + 0.5) * depth) / count;
        const center = vec3.addScaled(low, [x, y, z], cell);
        const first = 4 * nearestTo(center);
        for (let at = first; at < first + 4; at++) {
          const volume = (weights[at] * cell ** 3 * depth) / count;
          if (volume > 0) lumps.push({ node: nodes[at], center, volume, gyration: cell ** 2 / 6 });
        }
      }
    }
  }
  return lumps;
}

/** Rods along the bones under `root`, each as thick as the skeleton beyond it is long. */
export function lumpsOfBones(skeleton: Skeleton, root: number): Lump[] {
  const { positions } = skeleton.rest;
  const joints = skeleton.below(root);
  const lengthTo = (joint: number): number =>
    vec3.distance(positions[joint], positions[skeleton.parent(joint)!]);
  const beyond = new Map<number, number>();
  for (const joint of [...joints].reverse()) {
    const load = skeleton.children(joint).reduce((sum, child) => sum + beyond.get(child)!, 0);
    beyond.set(joint, load + lengthTo(joint));
  }
  const total = joints.reduce((sum, joint) => sum + lengthTo(joint), 0);
  return joints.flatMap((joint) => {
    const node = skeleton.parent(joint)!;
    // A trunk that bears half of the skeleton comes out about as thick as a dog's.
    const radius = 0.045 * Math.sqrt(total * beyond.get(joint)!);
    const volume = (Math.PI * radius ** 2 * lengthTo(joint)) / 4;
    return [1, 3, 5, 7].map((eighth) => {
      const center = vec3.lerp(positions[node], positions[joint], eighth / 8);
      return { node, center, volume, gyration: radius ** 2 / 3 };
    });
  });
}
