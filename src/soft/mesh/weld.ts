import { type Edges, edgesOf, nextCorner } from "../../geometry/edges.ts";
import { boundsOf, pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import { InputError, LIMITS } from "../../schema/index.ts";
import { dropDegenerate } from "./degenerate.ts";
import type { MeshData } from "./format.ts";
import { findTwins } from "./twins.ts";
import { findReversed } from "./winding.ts";

/** As a share of the mesh's diagonal. It covers a small model that was saved with six decimals. */
const WELD = 1e-5;

/** A mesh whose vertices at one place are one particle, with no edge in three triangles. */
export interface WeldedMesh {
  /** Three numbers a particle, in the body's own axes. */
  readonly points: Float64Array;
  /** Three particles a triangle. */
  readonly triangles: Uint32Array;
  readonly edges: Edges;
  /** For each given vertex. One that is in no triangle has particle 0. */
  readonly particleOf: Uint32Array;
  /** The same triangles, by given vertex. */
  readonly indices: Uint32Array;
  readonly uvs: Float32Array | undefined;
}

/** Names the edge that leaves from a corner, for a message. */
export function describeEdge({ indices, triangles, points }: WeldedMesh, corner: number): string {
  const place = pointAt(points, triangles[corner]).map((part) => Number(part.toPrecision(4)));
  return `the edge from vertex ${indices[corner]}, at [${place.join(", ")}], to vertex ${indices[nextCorner(corner)]}`;
}

/** The mesh with some of its triangles facing the other way. */
export function turnOver(mesh: WeldedMesh, chosen: readonly number[]): WeldedMesh {
  if (chosen.length === 0) return mesh;
  const indices = mesh.indices.slice();
  for (const triangle of chosen) indices.subarray(3 * triangle + 1, 3 * triangle + 3).reverse();
  const triangles = indices.map((vertex) => mesh.particleOf[vertex]);
  return { ...mesh, indices, triangles, edges: edgesOf(triangles) };
}

function diagonalOf(positions: MeshData["positions"], indices: Readonly<Uint32Array>): number {
  const used = new Float64Array(3 * indices.length);
  indices.forEach((vertex, corner) => used.set(pointAt(positions, vertex), 3 * corner));
  const { low, high } = boundsOf(used);
  return vec3.distance(low, high);
}

/** Welds seams, drops what has no area and makes windings agree. Faults are under `mesh`. */
export function weldMesh({ positions, uvs, indices: listed }: MeshData): WeldedMesh {
  const given = listed ?? new Uint32Array(positions.length / 3).map((_, vertex) => vertex);
  const diagonal = diagonalOf(positions, given);
  if (diagonal < LIMITS.size.min) {
    throw new InputError(["mesh", "positions"], `must span at least ${LIMITS.size.min} m.`);
  }
  const twins = findTwins(positions, WELD * diagonal);
  const indices = dropDegenerate(positions, given, twins, WELD * diagonal);
  if (indices.length === 0) {
    const reason = "every triangle is degenerate: its corners lie on one line.";
    throw new InputError(["mesh", "indices"], reason);
  }

  // Particles take the order of the vertices, so a mesh with no seams keeps its numbers.
  const isUsed = new Uint8Array(twins.length);
  for (const vertex of indices) isUsed[twins[vertex]] = 1;
  const numbers = new Int32Array(twins.length).fill(-1);
  const points: number[] = [];
  const particleOf = twins.map((twin) => {
    if (!isUsed[twin]) return 0;
    if (numbers[twin] < 0) numbers[twin] = points.push(...pointAt(positions, twin)) / 3 - 1;
    return numbers[twin];
  });

  const triangles = indices.map((vertex) => particleOf[vertex]);
  const edges = edgesOf(triangles);
  const mesh: WeldedMesh = {
    points: Float64Array.from(points),
    triangles,
    edges,
    particleOf,
    indices,
    uvs: uvs && Float32Array.from(uvs),
  };
  if (edges.crowded < 0) return turnOver(mesh, findReversed(triangles, edges));
  const reason = `is non-manifold: ${describeEdge(mesh, edges.crowded)} is in more than two triangles. Remove the extra faces, or make them a body of their own.`;
  throw new InputError(["mesh"], reason);
}
