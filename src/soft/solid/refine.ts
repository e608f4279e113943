import { pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import type { MeshData } from "../mesh/format.ts";

/** A round at most quadruples the triangles, so it starts only below this many. */
const MOST_TRIANGLES = 50_000;

export interface IndexedMesh extends MeshData {
  readonly indices: Readonly<Uint32Array>;
}

/** `size` numbers for each given vertex, and then their means for the middle of each halved edge. */
export function withMiddles(
  given: ArrayLike<number>,
  size: number,
  halved: ArrayLike<number> = [],
): Float32Array {
  const all = new Float32Array(given.length + (size * halved.length) / 2);
  all.set(given);
  for (let edge = 0, to = given.length; edge < halved.length; edge += 2) {
    const [a, b] = [size * halved[edge], size * halved[edge + 1]];
    for (let k = 0; k < size; k++) all[to++] = (all[a + k] + all[b + k]) / 2;
  }
  return all;
}

/**
 * Halves edges until none is longer than `longest`. The given vertices keep their numbers. Length
 * alone decides, so the two sides of a seam are split alike.
 */
export function refine(mesh: IndexedMesh, longest: number): IndexedMesh & { halved: Uint32Array } {
  const positions = Array.from(mesh.positions);
  const halved: number[] = [];
  const lengthOf = (a: number, b: number): number =>
    vec3.distance(pointAt(positions, a), pointAt(positions, b));

  function splitOnce(triangles: readonly number[]): number[] {
    const oldCount = positions.length / 3;
    const middles = new Map<number, number>();
    const parts: number[] = [];
    const excess = (a: number, b: number): number =>
      Math.max(a, b) < oldCount ? lengthOf(a, b) - longest : 0;
    function middleOf(a: number, b: number): number {
      const key = Math.min(a, b) * oldCount + Math.max(a, b);
      if (!middles.has(key)) {
        middles.set(key, positions.length / 3);
        positions.push(...vec3.scale(vec3.add(pointAt(positions, a), pointAt(positions, b)), 0.5));
        halved.push(a, b);
      }
      return middles.get(key)!;
    }
    function split(a: number, b: number, c: number): void {
      const [ab, bc, ca] = [excess(a, b), excess(b, c), excess(c, a)];
      if (Math.max(ab, bc, ca) <= 0) parts.push(a, b, c);
      else if (ab < bc || ab < ca) split(b, c, a);
      else {
        split(a, middleOf(a, b), c);
        split(middleOf(a, b), b, c);
      }
    }
    for (let at = 0; at < triangles.length; at += 3) {
      split(triangles[at], triangles[at + 1], triangles[at + 2]);
    }
    return parts;
  }

  let indices = Array.from(mesh.indices);
  for (let before = 0; before < indices.length && indices.length < 3 * MOST_TRIANGLES;) {
    before = indices.length;
    indices = splitOnce(indices);
  }
  return {
    positions: Float64Array.from(positions),
    indices: Uint32Array.from(indices),
    uvs: mesh.uvs && Float64Array.from(withMiddles(mesh.uvs, 2, halved)),
    halved: Uint32Array.from(halved),
  };
}
