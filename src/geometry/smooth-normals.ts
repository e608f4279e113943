/**
 * Writes at each vertex the mean normal of the triangles round it, weighted by area, or +Y if they
 * have none. Vertices that `twins` maps to one vertex, as along a seam, share their normal.
 */
export function smoothNormals(
  positions: ArrayLike<number>,
  indices: Uint32Array,
  normals: Float32Array,
  twins?: Uint32Array,
): Float32Array {
  normals.fill(0);
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = 3 * indices[at + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    for (let corner = at; corner < at + 3; corner++) {
      const to = 3 * (twins ? twins[indices[corner]] : indices[corner]);
      normals[to] += uy * vz - uz * vy;
      normals[to + 1] += uz * vx - ux * vz;
      normals[to + 2] += ux * vy - uy * vx;
    }
  }
  for (let at = 0; twins && at < normals.length; at += 3) {
    for (let k = 0; k < 3; k++) normals[at + k] = normals[3 * twins[at / 3] + k];
  }
  return normalizeAll(normals);
}

/** Gives each of a flat list of vectors unit length. One with no length becomes +Y. */
export function normalizeAll(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const x = vectors[at];
    const y = vectors[at + 1];
    const z = vectors[at + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    vectors[at] = length > 0 ? x / length : 0;
    vectors[at + 1] = length > 0 ? y / length : 1;
    vectors[at + 2] = length > 0 ? z / length : 0;
  }
  return vectors;
}
