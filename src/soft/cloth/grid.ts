import { edgesOf } from "../../geometry/edges.ts";
import { Grid } from "../../noise/surfaces/grid.ts";
import type { WeldedMesh } from "../mesh/weld.ts";

type Pair = readonly [number, number];

/** A rectangle about the origin. Its vertices go row by row from the top left. */
export function gridMesh([width, height]: Pair, segments: Pair, plane: "xy" | "xz"): WeldedMesh {
  const grid = new Grid(segments);
  const { columns, rows, count } = grid;
  const points = new Float64Array(3 * count);
  const uvs = new Float32Array(2 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    const [u, v] = [grid.u(vertex), grid.v(vertex)];
    points[3 * vertex] = (u - 0.5) * width;
    if (plane === "xy") points[3 * vertex + 1] = (0.5 - v) * height;
    else points[3 * vertex + 2] = (v - 0.5) * height;
    uvs.set([u, v], 2 * vertex);
  }

  const triangles = new Uint32Array(6 * (columns - 1) * (rows - 1));
  for (let row = 0, at = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++, at += 6) {
      const a = row * columns + column;
      const [b, c, d] = [a + columns, a + columns + 1, a + 1];
      // Diagonals that all ran one way would make it hang and fold to one side.
      triangles.set((row + column) % 2 === 0 ? [a, b, c, a, c, d] : [a, b, d, b, c, d], at);
    }
  }
  const particleOf = new Uint32Array(count).map((_, vertex) => vertex);
  return { points, triangles, edges: edgesOf(triangles), particleOf, indices: triangles, uvs };
}
