import { vec3 } from "../math/index.ts";
import { nextCorner, previousCorner } from "./edges.ts";
import { pointAt, type Points } from "./points.ts";
import { TripleTable } from "./triple-table.ts";

export interface Triangles {
  positions: Float32Array;
  /** Three for each triangle, anticlockwise from outside. */
  indices: Uint32Array;
}

export interface PreparedMesh extends Triangles {
  /**
   * At `3t + e`, the far vertex of the triangle across the edge from corner `e` of triangle `t` to
   * the next corner. -1 on a border, and where an edge is not shared by just two that face alike.
   */
  opposites: Int32Array;
}

/** About a micrometre. Vertices that round to the same multiple are one. */
const WELD = 2 ** -20;
/** A triangle lower than this share of its length has no normal in 32-bit floats. */
const SLIVER = 1e-7;

/** Adding 0 turns -0 into 0. */
const snap = (value: number): number => Math.round(value / WELD) * WELD + 0;

function snapped(positions: Points): Float32Array {
  const rounded = new Float32Array(positions.length);
  for (let i = 0; i < rounded.length; i++) rounded[i] = snap(positions[i]);
  return rounded;
}

/** Whether the triangle whose indices start at `at` is more than a line or a point. */
function hasArea(positions: Float32Array, indices: ArrayLike<number>, at: number): boolean {
  const origin = pointAt(positions, indices[at]);
  const u = vec3.subtract(pointAt(positions, indices[at + 1]), origin);
  const v = vec3.subtract(pointAt(positions, indices[at + 2]), origin);
  return vec3.length(vec3.cross(u, v)) > SLIVER * Math.max(vec3.dot(u, u), vec3.dot(v, v));
}

/** Whether `prepareMesh` would keep any triangle. */
export function hasAnyArea(positions: Points, indices: ArrayLike<number>): boolean {
  for (let at = 0; at < indices.length; at += 3) {
    const corners = [0, 1, 2].flatMap((k) => pointAt(positions, indices[at + k]));
    if (hasArea(snapped(corners), [0, 1, 2], 0)) return true;
  }
  return false;
}

function clean(given: Points, indices: ArrayLike<number>): Triangles {
  const positions = snapped(given);
  const bits = new Int32Array(positions.buffer);
  const vertices = new TripleTable(positions.length / 3);
  const welded = new Int32Array(positions.length / 3).fill(-1);
  const weld = (index: number): number => {
    const at = 3 * index;
    if (welded[index] < 0) welded[index] = vertices.add(bits[at], bits[at + 1], bits[at + 2]);
    return welded[index];
  };

  const triangles = new TripleTable(indices.length / 3);
  for (let at = 0; at < indices.length; at += 3) {
    if (!hasArea(positions, indices, at)) continue;
    const a = weld(indices[at]);
    const b = weld(indices[at + 1]);
    const c = weld(indices[at + 2]);
    // Starting at the lowest corner makes repeats equal.
    if (a < b && a < c) triangles.add(a, b, c);
    else if (b < c) triangles.add(b, c, a);
    else triangles.add(c, a, b);
  }
  return {
    positions: new Float32Array(vertices.triples.buffer.slice(0, 12 * vertices.size)),
    indices: new Uint32Array(triangles.triples.buffer.slice(0, 12 * triangles.size)),
  };
}

function findOpposites({ positions, indices }: Triangles): Int32Array {
  const upperEnd = (edge: number): number => Math.max(indices[edge], indices[nextCorner(edge)]);
  const farVertex = (edge: number): number => indices[previousCorner(edge)];

  // Each edge is listed under its lower vertex, so that twins are in one list.
  const heads = new Int32Array(positions.length / 3).fill(-1);
  const links = new Int32Array(indices.length);
  for (let edge = 0; edge < indices.length; edge++) {
    const lower = Math.min(indices[edge], indices[nextCorner(edge)]);
    links[edge] = heads[lower];
    heads[lower] = edge;
  }

  const opposites = new Int32Array(indices.length).fill(-1);
  const uses = new Int32Array(heads.length);
  const latest = new Int32Array(heads.length);
  for (const head of heads) {
    for (let edge = head; edge >= 0; edge = links[edge]) {
      uses[upperEnd(edge)]++;
      latest[upperEnd(edge)] = edge;
    }
    for (let edge = head; edge >= 0; edge = links[edge]) {
      const upper = upperEnd(edge);
      const twin = latest[upper];
      const isPair = uses[upper] === 2 && indices[edge] !== indices[twin];
      uses[upper] = 0;
      // A triangle's own back is no neighbour.
      if (!isPair || farVertex(edge) === farVertex(twin)) continue;
      opposites[edge] = farVertex(twin);
      opposites[twin] = farVertex(edge);
    }
  }
  return opposites;
}

/**
 * A mesh made fit for collision. Vertices are rounded to about a micrometre and welded. Unused
 * vertices, triangles with no area and repeats that face the same way are dropped.
 */
export function prepareMesh(positions: Points, indices: ArrayLike<number>): PreparedMesh {
  const triangles = clean(positions, indices);
  return { ...triangles, opposites: findOpposites(triangles) };
}

export interface Heightfield {
  /** Row by row, from -Z to +Z; each row from -X to +X. */
  readonly heights: ArrayLike<number>;
  readonly columns: number;
  readonly size: readonly [x: number, z: number];
}

/** Two triangles a cell, facing up, split along the diagonal from +X -Z to -X +Z. */
export function heightfieldMesh({ heights, columns, size }: Heightfield): Triangles {
  const rows = heights.length / columns;
  const positions = new Float32Array(3 * heights.length);
  const indices = new Uint32Array(6 * (rows - 1) * (columns - 1));
  for (let i = 0, at = 0; i < heights.length; i++) {
    const row = Math.floor(i / columns);
    const column = i % columns;
    positions[3 * i] = (column / (columns - 1) - 0.5) * size[0];
    positions[3 * i + 1] = heights[i];
    positions[3 * i + 2] = (row / (rows - 1) - 0.5) * size[1];
    if (row === rows - 1 || column === columns - 1) continue;
    indices.set([i, i + columns, i + 1, i + 1, i + columns, i + columns + 1], at);
    at += 6;
  }
  return { positions, indices };
}
