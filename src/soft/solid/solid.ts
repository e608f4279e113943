import { boundsOf } from "../../geometry/points.ts";
import { pow, vec3 } from "../../math/index.ts";
import { areaOf } from "../cloth/survey.ts";
import type { Lowered } from "../lowered.ts";
import { type ClosedMesh, closedMesh } from "../mesh/closed.ts";
import { evenMesh, plainMesh } from "./even-mesh.ts";
import type { SolidSettings } from "./format.ts";
import { refine } from "./refine.ts";

/** Of volume over area: three cells across a round limb. */
const COARSEST = 4 / 3;

/** How finely a kind divides a solid. */
export interface Division {
  /** Along its longest side, if the definition says. */
  readonly cells: number | undefined;
  /** Otherwise about this many fill its volume, with at most `mostCells` along that side. */
  readonly usualCount: number;
  readonly mostCells: number;
  /** In cells: the edges of a shape's mesh, and the longest that a given mesh keeps whole. */
  readonly shapeEdge: number;
  readonly longestEdge: number;
}

export interface Solid {
  readonly mesh: ClosedMesh;
  /** The size of a cell. */
  readonly pitch: number;
  /** Its longest side. */
  readonly size: number;
  readonly halved?: Lowered["halved"];
}

/** The closed surface that a definition gives, fine enough to bend. */
export function solidOf({ shape, mesh: given }: SolidSettings, division: Division): Solid {
  const plain = closedMesh(given ?? plainMesh(shape!));
  const { low, high } = boundsOf(plain.points);
  const size = Math.max(...vec3.subtract(high, low));
  const slender = (COARSEST * plain.volume) / areaOf(plain);
  const usual = Math.max(
    Math.min(pow(plain.volume / division.usualCount, 1 / 3), slender),
    size / division.mostCells,
  );
  const pitch = division.cells ? size / division.cells : usual;
  if (!given)
    return { mesh: closedMesh(evenMesh(shape!, division.shapeEdge * pitch)), pitch, size };
  const fine = refine({ ...given, indices: plain.indices }, division.longestEdge * pitch);
  return {
    mesh: fine.indices.length > plain.indices.length ? closedMesh(fine) : plain,
    pitch,
    size,
    halved: fine.halved,
  };
}
