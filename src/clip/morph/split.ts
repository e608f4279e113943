// A tear keeps a mesh's triangles, and points some of their corners at new vertices.

type Numbers = Float32Array | Int16Array;

/**
 * For each of the `count` vertices of a torn mesh, the earlier vertex that it is or was split from.
 * Nothing, if the triangles are not the earlier ones with some vertices split.
 */
export function originsOf(
  earlier: Uint32Array,
  torn: Uint32Array,
  count: number,
): Int32Array | undefined {
  if (earlier.length !== torn.length) return undefined;
  const origins = new Int32Array(count).fill(-1);
  for (let corner = 0; corner < torn.length; corner++) {
    const known = origins[torn[corner]];
    if (known >= 0 && known !== earlier[corner]) return undefined;
    origins[torn[corner]] = earlier[corner];
  }
  // A vertex of no triangle is never seen, and any will do for it.
  return origins.map((origin) => (origin < 0 ? earlier[0] : origin));
}

/** The numbers of the listed vertices, `width` for each. */
export function gather<List extends Numbers>(list: List, vertices: Int32Array, width = 3): List {
  const picked = new (list.constructor as new (length: number) => List)(width * vertices.length);
  for (let i = 0; i < vertices.length; i++) {
    for (let k = 0; k < width; k++) picked[width * i + k] = list[width * vertices[i] + k];
  }
  return picked;
}
