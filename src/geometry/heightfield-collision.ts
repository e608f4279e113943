import {
  type Heightfield,
  heightfieldMesh,
  type PreparedMesh,
  prepareMesh,
} from "./triangle-mesh.ts";

interface Tile extends Heightfield {
  /** The ring of heights one cell outside, in the order of the grid that it completes. */
  readonly surround?: ArrayLike<number> | undefined;
}

export function isInRing(column: number, row: number, columns: number, rows: number): boolean {
  return column < 0 || row < 0 || column === columns || row === rows;
}

/**
 * A height field made fit for collision. Its surround has no triangles, but gives the border's
 * edges the neighbours that stop them from kicking what comes over from the next tile.
 */
export function prepareHeightfield(tile: Tile): PreparedMesh {
  const { heights, columns, size, surround } = tile;
  if (!surround) return prepare(tile);
  const rows = heights.length / columns;
  const wider = new Float64Array(heights.length + surround.length);
  for (let row = -1, inner = 0, outer = 0; row <= rows; row++) {
    for (let column = -1; column <= columns; column++) {
      const at = inner + outer;
      wider[at] = isInRing(column, row, columns, rows) ? surround[outer++] : heights[inner++];
    }
  }
  const cell = [size[0] / (columns - 1), size[1] / (rows - 1)];
  const { positions, indices, opposites } = prepare({
    heights: wider,
    columns: columns + 2,
    size: [size[0] + 2 * cell[0], size[1] + 2 * cell[1]],
  });
  const isInside = (vertex: number): boolean =>
    2 * Math.abs(positions[3 * vertex]) < size[0] + cell[0] &&
    2 * Math.abs(positions[3 * vertex + 2]) < size[1] + cell[1];
  const isKept = (_: number, edge: number): boolean => {
    const at = edge - (edge % 3);
    return isInside(indices[at]) && isInside(indices[at + 1]) && isInside(indices[at + 2]);
  };
  return { positions, indices: indices.filter(isKept), opposites: opposites.filter(isKept) };
}

function prepare(field: Heightfield): PreparedMesh {
  const { positions, indices } = heightfieldMesh(field);
  return prepareMesh(positions, indices);
}
