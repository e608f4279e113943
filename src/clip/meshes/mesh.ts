/** Triangles, counter-clockwise seen from outside, with three numbers a position or normal. */
export interface Mesh {
  readonly positions: readonly number[];
  readonly normals: readonly number[];
  readonly indices: readonly number[];
}
