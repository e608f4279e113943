import { type Edges, nextCorner, previousCorner, triangleOf } from "../../geometry/edges.ts";
import { normalOf, pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import type { WeldedMesh } from "../mesh/weld.ts";

/** An edge that faces two angles with a smaller cotangent, 76° to 104°, is a quad's diagonal. */
const SQUARE = 0.25;

/** A mesh's measurements. */
export interface Survey {
  /** For each triangle. */
  readonly areas: Float64Array;
  /** For each corner: of the angle that faces the edge that leaves from it. */
  readonly cotangents: Float64Array;
  /** For each edge. */
  readonly lengths: Float64Array;
  readonly isDiagonal: readonly boolean[];
  /** Whether it is the side of a quad, and no quad across it has a diagonal parallel to that one's. */
  readonly isMirror: readonly boolean[];
}

function areasOf({ points, triangles }: WeldedMesh): Float64Array {
  return new Float64Array(triangles.length / 3).map(
    (_, triangle) => vec3.length(normalOf(points, triangles, triangle)) / 2,
  );
}

export const sum = (values: Float64Array): number =>
  values.reduce((total, value) => total + value, 0);

export const sidesOf = ({ corners }: Edges, edge: number): number[] =>
  [corners[2 * edge], corners[2 * edge + 1]].filter((corner) => corner >= 0);

/** In m². */
export const areaOf = (mesh: WeldedMesh): number => sum(areasOf(mesh));

export function survey(mesh: WeldedMesh): Survey {
  const { points, edges } = mesh;
  const areas = areasOf(mesh);
  const lengths = new Float64Array(edges.count).map((_, edge) =>
    vec3.distance(pointAt(points, edges.ends[2 * edge]), pointAt(points, edges.ends[2 * edge + 1])),
  );
  const squared = (corner: number): number =>
    lengths[edges.edgeOf[corner]] * lengths[edges.edgeOf[corner]];
  const cotangents = Float64Array.from(
    edges.edgeOf,
    (_, corner) =>
      (squared(nextCorner(corner)) + squared(previousCorner(corner)) - squared(corner)) /
      (4 * areas[triangleOf(corner)]),
  );
  const facesSquare = (corner: number): boolean =>
    Math.abs(cotangents[corner]) < SQUARE &&
    cotangents[corner] <
      Math.min(cotangents[nextCorner(corner)], cotangents[previousCorner(corner)]);
  const isDiagonal = Array.from(
    lengths,
    (_, edge) => sidesOf(edges, edge).filter(facesSquare).length === 2,
  );
  const squareEnd = (corner: number): number => {
    if (isDiagonal[edges.edgeOf[nextCorner(corner)]]) return mesh.triangles[corner];
    return isDiagonal[edges.edgeOf[previousCorner(corner)]]
      ? mesh.triangles[nextCorner(corner)]
      : -1;
  };
  const isMirror = isDiagonal.map((_, edge) => {
    const [first, second = first] = sidesOf(edges, edge).map(squareEnd);
    return first >= 0 && first === second;
  });
  return { areas, cotangents, lengths, isDiagonal, isMirror };
}
