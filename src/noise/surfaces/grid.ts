/** The unit square in equal cells. Its vertices go row by row from v = 0, with u fastest. */
export class Grid {
  /** Vertices in a row, and rows. */
  readonly columns: number;
  readonly rows: number;
  readonly count: number;

  constructor(resolution: number | readonly [number, number]) {
    const [across, along] = typeof resolution === "number" ? [resolution, resolution] : resolution;
    this.columns = across + 1;
    this.rows = along + 1;
    this.count = this.columns * this.rows;
  }

  u(vertex: number): number {
    return (vertex % this.columns) / (this.columns - 1);
  }

  v(vertex: number): number {
    return Math.floor(vertex / this.columns) / (this.rows - 1);
  }

  /** Counter-clockwise with u to the right and v up. */
  indices(): Uint32Array {
    const { columns, rows } = this;
    const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
    for (let corner = 0, at = 0; corner < this.count - columns; corner++) {
      if (this.u(corner) === 1) continue;
      const above = corner + columns;
      indices.set([corner, corner + 1, above + 1, corner, above + 1, above], at);
      at += 6;
    }
    return indices;
  }

  /** From an image's top left, as in glTF. */
  uvs(): Float32Array {
    return new Float32Array(2 * this.count).map((_, i) =>
      i % 2 === 0 ? this.u(i >> 1) : 1 - this.v(i >> 1),
    );
  }
}
