import { TripleTable } from "./triple-table.ts";

/** A corner is a place in a list of triangles: `3t`, `3t + 1` or `3t + 2`. */
export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const previousCorner = (corner: number): number =>
  corner % 3 === 0 ? corner + 2 : corner - 1;
export const triangleOf = (corner: number): number => Math.floor(corner / 3);

export interface Edges {
  readonly count: number;
  /** Two vertices an edge, in the order of its first triangle. */
  readonly ends: Uint32Array;
  /** Two an edge: the far vertex of each triangle beside it. On a border the second is -1. */
  readonly wings: Int32Array;
  /** Two an edge: the corner of each of those triangles that it leaves from, or -1. */
  readonly corners: Int32Array;
  /** For each corner, the edge to the next. */
  readonly edgeOf: Uint32Array;
  /** The first corner whose edge already had two triangles, or -1. */
  readonly crowded: number;
}

export function edgesOf(triangles: ArrayLike<number>): Edges {
  const table = new TripleTable(triangles.length);
  const edgeOf = new Uint32Array(triangles.length);
  const found = new Int32Array(2 * triangles.length).fill(-1);
  let crowded = -1;
  for (let corner = 0; corner < triangles.length; corner++) {
    const from = triangles[corner];
    const to = triangles[nextCorner(corner)];
    const edge = (edgeOf[corner] = table.add(Math.min(from, to), Math.max(from, to), 0));
    if (found[2 * edge] < 0) found[2 * edge] = corner;
    else if (found[2 * edge + 1] < 0) found[2 * edge + 1] = corner;
    else if (crowded < 0) crowded = corner;
  }
  const corners = found.slice(0, 2 * table.size);
  const ends = new Uint32Array(corners.length);
  const wings = new Int32Array(corners.length);
  for (let at = 0; at < ends.length; at++) {
    ends[at] = triangles[at % 2 === 0 ? corners[at] : nextCorner(corners[at - 1])];
    wings[at] = corners[at] < 0 ? -1 : triangles[previousCorner(corners[at])];
  }
  return { count: table.size, ends, wings, corners, edgeOf, crowded };
}

/** The corner that the same edge leaves from in the triangle beside it, or -1 on a border. */
export function twinOf({ corners, edgeOf }: Edges, corner: number): number {
  const at = 2 * edgeOf[corner];
  return corners[at] === corner ? corners[at + 1] : corners[at];
}
