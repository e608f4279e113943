// A continuous sheet as particles, springs and hinges. Each takes its share by area, so that the
// whole weighs, stretches and bends alike at any resolution.
import { type Edges, nextCorner, previousCorner, triangleOf } from "../../geometry/edges.ts";
import { normalOf, pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import type { Hinges, Links, SoftModel } from "../../world/soft/model.ts";
import { type Shown, twinsOf } from "../../world/soft/shown.ts";
import { hingeParticles } from "../../world/soft/split-sheet.ts";
import type { WeldedMesh } from "../mesh/weld.ts";
import type { Fabric } from "./fabrics.ts";

/** An edge that faces two angles with a smaller cotangent, 76° to 104°, is a quad's diagonal. */
const SQUARE = 0.25;
/** Of the mean mass. A lighter particle, at a sliver, would be flung about by its neighbours. */
const LEAST_MASS = 0.05;
/** A strain that nothing reaches. */
const NEVER = 1e20;

export type Sheet = Pick<SoftModel, "positions" | "masses" | "links" | "hinges" | "triangles">;

/** A mesh's measurements. */
interface Survey {
  /** For each triangle. */
  readonly areas: Float64Array;
  /** For each corner: of the angle that faces the edge that leaves from it. */
  readonly cotangents: Float64Array;
  /** For each edge. */
  readonly lengths: Float64Array;
  readonly isDiagonal: readonly boolean[];
}

function areasOf({ points, triangles }: WeldedMesh): Float64Array {
  return new Float64Array(triangles.length / 3).map(
    (_, triangle) => vec3.length(normalOf(points, triangles, triangle)) / 2,
  );
}

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);

const sidesOf = ({ corners }: Edges, edge: number): number[] =>
  [corners[2 * edge], corners[2 * edge + 1]].filter((corner) => corner >= 0);

/** In m². */
export const areaOf = (mesh: WeldedMesh): number => sum(areasOf(mesh));

function survey(mesh: WeldedMesh): Survey {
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
  return { areas, cotangents, lengths, isDiagonal };
}

/** Each particle has the area that is nearest to it, whichever way a quad's diagonal runs. */
function massesOf(mesh: WeldedMesh, { areas, cotangents, lengths }: Survey, density: number) {
  const { triangles, edges } = mesh;
  const shares = new Float64Array(mesh.points.length / 3);
  areas.forEach((area, triangle) => {
    const corners = [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
    const parts = corners.map((corner) => {
      const length = lengths[edges.edgeOf[corner]];
      return length * length * Math.max(0, cotangents[corner]);
    });
    const scale = area / (2 * (parts[0] + parts[1] + parts[2]));
    corners.forEach((corner, k) => {
      shares[triangles[corner]] += scale * parts[k];
      shares[triangles[nextCorner(corner)]] += scale * parts[k];
    });
  });
  const area = sum(areas);
  const floored = shares.map((share) => Math.max(share, (LEAST_MASS * area) / shares.length));
  const scale = (density * area) / sum(floored);
  return Float32Array.from(floored, (share) => share * scale);
}

/**
 * A spring along a thread stands for the strip of cloth round it: k = stretch · area / length².
 * A shear of γ stretches a quad's diagonal by γ · area / length, so its k = shear · length² / area.
 */
function linksOf({ edges }: WeldedMesh, { areas, lengths, isDiagonal }: Survey, fabric: Fabric) {
  const compliances = Float32Array.from(lengths, (length, edge) => {
    const area = sidesOf(edges, edge).reduce((total, at) => total + areas[triangleOf(at)], 0);
    const slenderness = (length * length) / area;
    return isDiagonal[edge] ? 1 / (fabric.shear * slenderness) : slenderness / fabric.stretch;
  });
  return {
    particles: edges.ends,
    lengths: Float32Array.from(lengths),
    compliances,
  } satisfies Links;
}

function hingesOf({ edges }: WeldedMesh, { bend }: Fabric): Hinges {
  const particles = bend > 0 ? hingeParticles(edges) : new Uint32Array();
  return { particles, rigidities: new Float32Array(particles.length / 4).fill(bend) };
}

/** A diagonal grows by two fifths as its quad skews, with no thread stretched, so it never rips. */
export function tearStrainsOf(mesh: WeldedMesh, strain: number): Float32Array {
  return Float32Array.from(survey(mesh).isDiagonal, (isDiagonal) => (isDiagonal ? NEVER : strain));
}

export function sheetOf(mesh: WeldedMesh, fabric: Fabric): Sheet {
  const measured = survey(mesh);
  return {
    positions: Float32Array.from(mesh.points),
    masses: massesOf(mesh, measured, fabric.density),
    links: linksOf(mesh, measured, fabric),
    hinges: hingesOf(mesh, fabric),
    triangles: mesh.triangles,
  };
}

/** The given vertices, each at its particle, and shaded smoothly across seams. */
export function shownOf({ particleOf, indices, uvs, points }: WeldedMesh): Shown {
  const twins = twinsOf(particleOf, indices, points.length / 3);
  return { indices, uvs, width: 1, sources: particleOf, twins };
}
