const [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN] = [4, 5, 6];

/** Three corners for each triangle of a glTF primitive. Points and lines have none. */
export function trianglesOf(
  given: ArrayLike<number> | null | undefined,
  vertexCount: number,
  mode = TRIANGLES,
): Uint32Array {
  const order = given ? new Uint32Array(given) : new Uint32Array(vertexCount).map((_, i) => i);
  if (mode === TRIANGLES) return order.subarray(0, order.length - (order.length % 3));
  if (mode !== TRIANGLE_STRIP && mode !== TRIANGLE_FAN) return new Uint32Array();
  const indices = new Uint32Array(3 * Math.max(0, order.length - 2));
  for (let t = 0; 3 * t < indices.length; t++) {
    const corners =
      mode === TRIANGLE_FAN ? [0, t + 1, t + 2] : [t, t + 1 + (t % 2), t + 2 - (t % 2)];
    indices.set(
      corners.map((corner) => order[corner]),
      3 * t,
    );
  }
  return indices;
}
