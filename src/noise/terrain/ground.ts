import { isInRing } from "../../geometry/heightfield-collision.ts";
import { normalizeAll } from "../../geometry/smooth-normals.ts";
import type { Surface } from "../../geometry/surface.ts";
import { heightfieldMesh } from "../../geometry/triangle-mesh.ts";
import { parse, type Shape, shape } from "../../schema/index.ts";
import { Drawing } from "../../schema/shape-drawing.ts";
import { paint, type Palette } from "./palette.ts";

/** Heights on a grid. */
export interface Ground {
  /** In metres, row by row from -Z to +Z. Each row runs from -X to +X. */
  readonly heights: Float64Array;
  /** The number of heights in a row. */
  readonly columns: number;
  /** Its triangles, with normals, and colours by height and slope. */
  mesh(): Surface;
  /** A height field for a static or kinematic body, drawn as that mesh. */
  shape(): Shape;
}

interface Grid {
  readonly cells: readonly [x: number, z: number];
  readonly size: [x: number, z: number];
  readonly heightOf: (column: number, row: number) => number;
  readonly palette: Palette;
  /** Whether `heightOf` reaches one cell past each edge. */
  readonly isEndless?: boolean;
  /** Its place among neighbours, if it has any. */
  readonly tile?: readonly [x: number, z: number] | undefined;
}

/** By central differences: the slope of the detail that the grid shows, and of none finer. */
function normalsOf({ cells, size, heightOf, isEndless }: Grid): Float32Array {
  const normals = new Float32Array(3 * (cells[0] + 1) * (cells[1] + 1));
  const before = (i: number): number => (isEndless || i > 0 ? i - 1 : i);
  const after = (i: number, axis: number): number => (isEndless || i < cells[axis] ? i + 1 : i);
  for (let row = 0, at = 0; row <= cells[1]; row++) {
    const [back, front] = [before(row), after(row, 1)];
    for (let column = 0; column <= cells[0]; column++, at += 3) {
      const [left, right] = [before(column), after(column, 0)];
      const run = ((right - left) * size[0]) / cells[0];
      const depth = ((front - back) * size[1]) / cells[1];
      normals[at] = (heightOf(left, row) - heightOf(right, row)) / run;
      normals[at + 1] = 1;
      normals[at + 2] = (heightOf(column, back) - heightOf(column, front)) / depth;
    }
  }
  return normalizeAll(normals);
}

function surroundOf({ cells, heightOf }: Grid): number[] {
  const [columns, rows] = [cells[0] + 1, cells[1] + 1];
  const ring: number[] = [];
  for (let row = -1; row <= rows; row++) {
    for (let column = -1; column <= columns; column++) {
      if (isInRing(column, row, columns, rows)) ring.push(heightOf(column, row));
    }
  }
  return ring;
}

export function groundOf(grid: Grid): Ground {
  const { cells, size, heightOf, palette, tile = [0, 0] } = grid;
  const columns = cells[0] + 1;
  const heights = new Float64Array(columns * (cells[1] + 1)).map((_, i) =>
    heightOf(i % columns, Math.floor(i / columns)),
  );

  function centeredMesh(): Surface {
    const { positions, indices } = heightfieldMesh({ heights, columns, size });
    const normals = normalsOf(grid);
    const colors = palette.colors.length > 0 ? paint(positions, normals, palette) : undefined;
    return { positions, indices, normals, colors };
  }

  return {
    heights,
    columns,
    mesh() {
      const mesh = centeredMesh();
      // Rounded once, from whole numbers of cells, so that neighbours' edges have the same bits.
      const place = (index: number, axis: number): number =>
        ((tile[axis] * cells[axis] + index) / cells[axis] - 0.5) * size[axis];
      for (let i = 0; i < heights.length; i++) {
        mesh.positions[3 * i] = place(i % columns, 0);
        mesh.positions[3 * i + 2] = place(Math.floor(i / columns), 1);
      }
      return mesh;
    },
    shape() {
      const drawing = new Drawing([centeredMesh()]);
      const surround = grid.tile && { surround: surroundOf(grid) };
      const field = { type: "heightfield", heights, columns, size, ...surround, drawing };
      if (tile[0] === 0 && tile[1] === 0) return parse(shape, field);
      const position = [tile[0] * size[0], 0, tile[1] * size[1]];
      return parse(shape, { type: "compound", children: [{ shape: field, position }] });
    },
  };
}
