import { pointAt, type Points } from "../../geometry/points.ts";
import type { ReadonlyVec3, Vec3 } from "../../math/index.ts";
import { Grid } from "./grid.ts";
import {
  type Lattice,
  type LatticeNode,
  positionsOf,
  type Tetrahedron,
  volumeOf,
} from "./lattice.ts";

export interface Carried {
  /** Four for each vertex. */
  readonly nodes: LatticeNode[];
  readonly weights: Float32Array;
}

/** The barycentric coordinates of a point. Outside, some are negative. */
function weightsIn(tetrahedron: Tetrahedron, point: ReadonlyVec3): number[] {
  const whole = tetrahedron.volume;
  return tetrahedron.faces.map(
    ([a, b, c]) => volumeOf(a.position, c.position, b.position, point) / whole,
  );
}

/** Ties each vertex to the tetrahedron that it is in, or is least out of. */
export function carry(lattice: Lattice, vertices: Points, pitch: number): Carried {
  const grid = new Grid(vertices, pitch / 2);
  const nearby: Tetrahedron[][] = [];
  for (const tetrahedron of lattice) {
    for (const cell of grid.cells(positionsOf(tetrahedron.nodes), pitch / 8)) {
      (nearby[grid.keyOf(cell)] ??= []).push(tetrahedron);
    }
  }
  const nodes: LatticeNode[] = [];
  const weights = new Float32Array((4 * vertices.length) / 3);
  for (let vertex = 0; 3 * vertex < vertices.length; vertex++) {
    const point: Vec3 = pointAt(vertices, vertex);
    let best = -Infinity;
    for (const tetrahedron of nearby[grid.keyOf(grid.cellAt(point))] ?? lattice) {
      const found = weightsIn(tetrahedron, point);
      if (Math.min(...found) <= best) continue;
      best = Math.min(...found);
      weights.set(found, 4 * vertex);
      nodes.splice(4 * vertex, 4, ...tetrahedron.nodes);
      if (best >= 0) break;
    }
  }
  return { nodes, weights };
}
