// The blocky lattice that holds a mesh, less the tetrahedra that are mostly outside it.
import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Grid } from "./grid.ts";
import { type Lattice, type LatticeNode, peel, Tetrahedron } from "./lattice.ts";
import type { SurfaceTree } from "../solid/surface-tree.ts";

/** In cells. A surface this far from the centre of every tetrahedron inside is of a thin part. */
const THIN = 1.1;

/** A cube's corners are numbered by their sides: 1 for +X, 2 for +Y and 4 for +Z. */
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
const cornerOf = ([i, j, k]: ReadonlyVec3, corner: number): Vec3 => [
  i + (corner & 1),
  j + ((corner >> 1) & 1),
  k + (corner >> 2),
];

/** Every other cube is mirrored, so that faces match and no direction is the stiffest. */
const FIVE_TETRAHEDRA = [
  [1, 2, 4, 7],
  [0, 1, 2, 4],
  [3, 1, 2, 7],
  [5, 1, 4, 7],
  [6, 2, 4, 7],
];

/** Of eight cells round a node, an empty one that would join two that meet only at an edge or there. */
function findPinch(isFull: readonly boolean[]): number | undefined {
  const full = isFull.filter(Boolean).length;
  return CORNERS.find((cell) => {
    if (isFull[cell]) return false;
    if (full === 6 && !isFull[cell ^ 7]) return true;
    if (full === 2 && isFull[cell ^ 1] && isFull[cell ^ 6]) return true;
    return [
      [1, 2],
      [1, 4],
      [2, 4],
    ].some(([u, v]) => isFull[cell ^ u] && isFull[cell ^ v] && !isFull[cell ^ u ^ v]);
  });
}

/** The cells that the solid reaches, joined face to face. */
function cellsOf(grid: Grid, surface: SurfaceTree, samples: readonly Vec3[]): Vec3[] {
  const all = grid.cells();
  const full = new Set(samples.map((sample) => grid.keyOf(grid.cellAt(sample))));
  for (const cell of all) {
    if (surface.contains(grid.positionOf(vec3.add(cell, [0.5, 0.5, 0.5]))))
      full.add(grid.keyOf(cell));
  }
  for (let before = 0; full.size > before;) {
    before = full.size;
    for (const cell of all) {
      const keys = CORNERS.map((corner) => grid.keyOf(cornerOf(cell, corner)));
      const pinch = findPinch(keys.map((key) => full.has(key)));
      if (pinch !== undefined) full.add(keys[pinch]);
    }
  }
  return all.filter((cell) => full.has(grid.keyOf(cell)));
}

export function cageOf(grid: Grid, surface: SurfaceTree, samples: readonly Vec3[]): Lattice {
  const nodes: LatticeNode[] = [];
  const nodeAt = (place: Vec3): LatticeNode => {
    const start = grid.positionOf(place);
    return (nodes[grid.keyOf(place)] ??= { position: start, start, tetrahedra: new Set() });
  };
  const lattice: Lattice = new Set();
  const byCell: Tetrahedron[][] = [];
  const centersInside: Vec3[][] = [];
  const outside: [Tetrahedron, number][] = [];
  for (const cell of cellsOf(grid, surface, samples)) {
    const [key, mirror] = [grid.keyOf(cell), (cell[0] + cell[1] + cell[2]) % 2];
    byCell[key] = FIVE_TETRAHEDRA.map(
      (corners) =>
        new Tetrahedron(corners.map((corner) => nodeAt(cornerOf(cell, corner ^ mirror)))),
    );
    for (const tetrahedron of byCell[key]) {
      const { center } = tetrahedron;
      lattice.add(tetrahedron);
      if (surface.contains(center)) (centersInside[key] ??= []).push(center);
      else outside.push([tetrahedron, surface.nearest(center).distance]);
    }
  }
  const reach = THIN * grid.pitch;
  for (const sample of samples) {
    const covers = (cell: Vec3): boolean =>
      centersInside[grid.keyOf(cell)]?.some((center) => vec3.distance(center, sample) < reach);
    const home = grid.cellAt(sample);
    if (covers(home) || grid.cells([sample], reach).some(covers)) continue;
    const gaps = byCell[grid.keyOf(home)].map(({ center }) => vec3.distance(center, sample));
    byCell[grid.keyOf(home)][gaps.indexOf(Math.min(...gaps))].isNeeded = true;
  }
  outside.sort((a, b) => b[1] - a[1]);
  peel(
    lattice,
    outside.map(([tetrahedron]) => tetrahedron),
  );
  return lattice;
}
