// Whether triangles cross, decided exactly. It shares no code with the product.

export interface Triangles {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}
type Point = number[];

/** Every finite double is a whole number of 2⁻¹⁰⁷⁴. */
function whole(value: number): bigint {
  const [bits] = new BigUint64Array(Float64Array.of(Math.abs(value)).buffer);
  const [exponent, fraction] = [bits >> 52n, bits & (2n ** 52n - 1n)];
  const size = exponent === 0n ? fraction : (fraction + 2n ** 52n) << (exponent - 1n);
  return value < 0 ? -size : size;
}

/** Which side of the plane abc holds d: in doubles where their error allows, else in integers. */
function side(a: Point, b: Point, c: Point, d: Point): number {
  const [u, v, w] = [b, c, d].map((p) => p.map((x, k) => x - a[k]));
  let [volume, size] = [0, 0];
  for (let i = 0; i < 3; i++) {
    const [j, k] = [(i + 1) % 3, (i + 2) % 3];
    volume += w[i] * (u[j] * v[k] - u[k] * v[j]);
    size += Math.abs(w[i]) * (Math.abs(u[j] * v[k]) + Math.abs(u[k] * v[j]));
  }
  if (size === 0 || Math.abs(volume) > 1e-14 * size) return Math.sign(volume);
  const [p, q, r] = [b, c, d].map((point) => point.map((x, k) => whole(x) - whole(a[k])));
  let exact = 0n;
  for (let i = 0; i < 3; i++) {
    const [j, k] = [(i + 1) % 3, (i + 2) % 3];
    exact += r[i] * (p[j] * q[k] - p[k] * q[j]);
  }
  return Math.sign(Number(exact));
}

const isSame = (a: Point, b: Point) => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

/** Whether the segment pq has its ends on either side of a triangle, and meets it. */
function pierces(p: Point, q: Point, [a, b, c]: Point[]): boolean {
  if ([a, b, c].some((corner) => isSame(corner, p) || isSame(corner, q))) return false;
  if (side(a, b, c, p) * side(a, b, c, q) >= 0) return false;
  const turns = [side(p, q, a, b), side(p, q, b, c), side(p, q, c, a)];
  return !(turns.includes(1) && turns.includes(-1));
}

const edgePierces = (corners: Point[], other: Point[]) =>
  corners.some((p, k) => pierces(p, corners[(k + 1) % 3], other));

function cornersOf({ positions, indices }: Triangles): Point[][] {
  const points = Array.from({ length: positions.length / 3 }, (_, i) =>
    [0, 1, 2].map((k) => positions[3 * i + k]),
  );
  if (!points.flat().every(Number.isFinite)) throw new Error("A position is not finite.");
  return Array.from({ length: indices.length / 3 }, (_, i) =>
    [0, 1, 2].map((k) => points[indices[3 * i + k]]),
  );
}

/**
 * How many pairs of triangles pass through each other, within the meshes and between them.
 * Neighbours are tested too: a shared corner lies in both planes, so it is no crossing.
 */
export function countCrossings(...meshes: Triangles[]): number {
  const boxes = meshes.flatMap(cornersOf).map((corners) => ({
    corners,
    low: [0, 1, 2].map((k) => Math.min(corners[0][k], corners[1][k], corners[2][k])),
    high: [0, 1, 2].map((k) => Math.max(corners[0][k], corners[1][k], corners[2][k])),
  }));
  boxes.sort((a, b) => a.low[0] - b.low[0]);
  let count = 0;
  boxes.forEach((a, i) => {
    for (let j = i + 1; j < boxes.length && boxes[j].low[0] <= a.high[0]; j++) {
      const b = boxes[j];
      if (b.low[1] > a.high[1] || a.low[1] > b.high[1]) continue;
      if (b.low[2] > a.high[2] || a.low[2] > b.high[2]) continue;
      if (edgePierces(a.corners, b.corners) || edgePierces(b.corners, a.corners)) count++;
    }
  });
  return count;
}
