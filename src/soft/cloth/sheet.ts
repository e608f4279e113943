// A continuous sheet as particles, springs and hinges. Each takes its share by area, so that the
// whole weighs, stretches and bends alike at any resolution.
import { nextCorner, previousCorner, triangleOf } from "../../geometry/edges.ts";
import type { Hinges, Links, SoftModel } from "../../world/soft/model.ts";
import { type Shown, twinsOf } from "../../world/soft/shown.ts";
import { hingeParticles } from "../../world/soft/split-sheet.ts";
import type { WeldedMesh } from "../mesh/weld.ts";
import type { Fabric } from "./fabrics.ts";
import { sidesOf, sum, survey, type Survey } from "./survey.ts";

/** Of the mean mass. A lighter particle, at a sliver, would be flung about by its neighbours. */
const LEAST_MASS = 0.05;
/** Threads keep this much of the stiffness, however much of a pull the diagonals bear. */
const LEAST_THREAD_SHARE = 0.5;
/** A strain that nothing reaches. */
const NEVER = 1e20;

export type Sheet = Pick<SoftModel, "positions" | "masses" | "links" | "hinges" | "triangles">;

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
 * The two long sides of an acute triangle share a pull along it, so equal springs would make a needle
 * twice too stiff. This is the share of the triangle that a corner's edge should stand for.
 */
function shareOf({ cotangents }: Survey, corner: number): number {
  const corners = [corner, nextCorner(corner), previousCorner(corner)];
  const [p, q, sharpest] = corners.map((at) => cotangents[at]).sort((a, b) => a - b);
  if (p < 0 || cotangents[corner] === sharpest) return 1;
  // Each edge's load under a unit pull across the base, which lies between the angles of p and q.
  const [first, second, base] = [(q * (1 + p * p)) / (p + q), (p * (1 + q * q)) / (p + q), p * q];
  return Math.min(1, (first * first + second * second) / (1 - base * base));
}

/**
 * A spring along a thread stands for the strip of cloth round it: k = stretch · area / length².
 * A shear of γ stretches a quad's diagonal by γ · area / length, so its k = shear · length² / area.
 */
function linksOf({ edges }: WeldedMesh, measured: Survey, { stretch, shear }: Fabric): Links {
  const { areas, lengths, isDiagonal, isMirror } = measured;
  const areaBeside = (corner: number): number => {
    const corners = [corner, nextCorner(corner), previousCorner(corner)];
    const isWoven = corners.some((at) => isDiagonal[edges.edgeOf[at]]);
    return areas[triangleOf(corner)] * (isWoven ? 1 : shareOf(measured, corner));
  };
  const compliances = Float32Array.from(lengths, (length, edge) => {
    const sides = sidesOf(edges, edge);
    const area = sides.reduce((total, corner) => total + areaBeside(corner), 0);
    const slenderness = (length * length) / area;
    if (isDiagonal[edge]) return 1 / (shear * slenderness);
    // Diagonals that mirror each other cannot skew out of a pull, and so bear part of it.
    const aspect = (slenderness * sides.length) / 2;
    const borne = isMirror[edge]
      ? (shear * aspect * aspect) / (1 + shear / (stretch * aspect * aspect))
      : 0;
    return slenderness / Math.max(stretch - borne, LEAST_THREAD_SHARE * stretch);
  });
  return { particles: edges.ends, lengths: Float32Array.from(lengths), compliances };
}

/**
 * Quads with mirrored diagonals can dimple, which eases a bend along the threads and not one across
 * them. With 4/3 on their sides and 2/3 on their diagonals, both take the sheet's rigidity.
 */
function hingesOf(
  { edges }: WeldedMesh,
  { isDiagonal, isMirror }: Survey,
  { bend }: Fabric,
): Hinges {
  const rigidities: number[] = [];
  for (let edge = 0; edge < edges.count && bend > 0; edge++) {
    if (edges.wings[2 * edge + 1] < 0) continue;
    const corner = edges.corners[2 * edge];
    const isAmongMirrors = [nextCorner(corner), previousCorner(corner)].every(
      (at) => isMirror[edges.edgeOf[at]],
    );
    rigidities.push(
      bend * (isMirror[edge] ? 4 / 3 : isDiagonal[edge] && isAmongMirrors ? 2 / 3 : 1),
    );
  }
  const particles = bend > 0 ? hingeParticles(edges) : new Uint32Array();
  return { particles, rigidities: Float32Array.from(rigidities) };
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
    hinges: hingesOf(mesh, measured, fabric),
    triangles: mesh.triangles,
  };
}

/** The given vertices, each at its particle, and shaded smoothly across seams. */
export function shownOf({ particleOf, indices, uvs, points }: WeldedMesh): Shown {
  const twins = twinsOf(particleOf, indices, points.length / 3);
  return { indices, uvs, width: 1, sources: particleOf, twins };
}
