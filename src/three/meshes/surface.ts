import { type Matrix4, type Mesh, Vector3 } from "three";

/** Triangles that are anticlockwise seen from outside, with each place listed once. */
export interface Surface {
  readonly points: readonly Vector3[];
  readonly indices: readonly number[];
}

/** The vertex at each corner of the triangles that a mesh draws. */
export function cornersOf({ geometry }: Mesh): number[] {
  const { index, drawRange, attributes } = geometry;
  const total = index?.count ?? attributes.position?.count ?? 0;
  const count = Math.max(0, Math.min(total - drawRange.start, drawRange.count));
  return Array.from({ length: count - (count % 3) }, (_, i) =>
    index ? index.getX(drawRange.start + i) : drawRange.start + i,
  );
}

/** What a mesh draws now, morphed and skinned, once `matrix` has acted on it. */
export function surfaceOf(mesh: Mesh, matrix: Matrix4): Surface {
  const points: Vector3[] = [];
  const byPlace = new Map<string, number>();
  const byVertex: number[] = [];
  function weld(vertex: number): number {
    const point = mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(matrix);
    const key = `${Math.round(point.x * 1e6)} ${Math.round(point.y * 1e6)} ${Math.round(point.z * 1e6)}`;
    if (!byPlace.has(key)) byPlace.set(key, points.push(point) - 1);
    return byPlace.get(key)!;
  }
  const corners = cornersOf(mesh).map((vertex) => (byVertex[vertex] ??= weld(vertex)));
  const isMirrored = matrix.determinant() < 0;
  const indices: number[] = [];
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = [corners[i], corners[i + 1], corners[i + 2]];
    if (a !== b && b !== c && c !== a) indices.push(a, isMirrored ? c : b, isMirrored ? b : c);
  }
  return { points, indices };
}

export interface Measures {
  readonly area: number;
  /** Of the area. */
  readonly center: Vector3;
  /** What it encloses, if it is closed. */
  readonly volume: number;
  /** The farthest that a point is from the centre. */
  readonly reach: number;
  /** One for each triangle, as long as its area. */
  readonly normals: readonly Vector3[];
}

export function measure({ points, indices }: Surface): Measures {
  const [center, edge] = [new Vector3(), new Vector3()];
  const normals: Vector3[] = [];
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [points[indices[i]], points[indices[i + 1]], points[indices[i + 2]]];
    const normal = b.clone().sub(a).cross(edge.subVectors(c, a)).divideScalar(2);
    normals.push(normal);
    area += normal.length();
    center.addScaledVector(edge.addVectors(a, b).add(c), normal.length() / 3);
  }
  center.divideScalar(area);
  const volume = normals.reduce(
    (sum, normal, i) => sum + normal.dot(edge.subVectors(points[indices[3 * i]], center)) / 3,
    0,
  );
  const reach = points.reduce((most, point) => Math.max(most, point.distanceTo(center)), 0);
  return { area, center, volume, reach, normals };
}
