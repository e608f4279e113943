// The kernel finds each particle's normal from two chords across its neighbours. That takes one
// pass with no colours, where summing triangles would cost as much as the springs.
import { nextCorner, previousCorner, triangleOf } from "../../geometry/edges.ts";
import { normalOf, pointAt } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import { dotFrom } from "./measures.ts";
import type { SoftModel } from "./model.ts";

/** A closed surface meets the air with one side, and sheds it: this gives a ball a drag of 0.48. */
const CLOSED_SHARE = 0.3;

export interface Sails {
  /** The particles at the ends of the chords: four lists, with one entry for each particle. */
  readonly ends: readonly Uint32Array[];
  /** What meets the air, in m² for each particle. */
  readonly areas: Float64Array;
  /** The length of the chords' cross product at rest, or of a strand's one chord. */
  readonly sizes: Float64Array;
  readonly spacing: number;
}

function ownNumbers(count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}

/** For each particle, the neighbours that lie most nearly against and along its direction. */
function chordsAlong({ positions, triangles }: SoftModel, directions: Float64Array): Uint32Array[] {
  const count = positions.length / 3;
  const [lows, highs] = [ownNumbers(count), ownNumbers(count)];
  const [least, most] = [new Float64Array(count), new Float64Array(count)];
  for (let side = 0; side < 2 * triangles.length; side++) {
    const corner = side >> 1;
    const from = triangles[corner];
    const to = triangles[side & 1 ? previousCorner(corner) : nextCorner(corner)];
    let along = 0;
    for (let k = 0; k < 3; k++) {
      along += (positions[3 * to + k] - positions[3 * from + k]) * directions[3 * from + k];
    }
    const score = (along * along * along) / dotFrom(positions, from, to, to);
    if (score < least[from]) {
      least[from] = score;
      lows[from] = to;
    } else if (score > most[from]) {
      most[from] = score;
      highs[from] = to;
    }
  }
  return [lows, highs];
}

/** For each particle, the corner from which its shortest edge leaves, or -1 if it has none. */
function shortestEdges({ positions, triangles, masses }: SoftModel): Int32Array {
  const corners = new Int32Array(masses.length).fill(-1);
  const least = new Float64Array(masses.length).fill(Infinity);
  for (let corner = 0; corner < triangles.length; corner++) {
    const particle = triangles[corner];
    const next = triangles[nextCorner(corner)];
    const squared = dotFrom(positions, particle, next, next);
    if (squared >= least[particle]) continue;
    least[particle] = squared;
    corners[particle] = corner;
  }
  return corners;
}

/** Round a particle with no border, each neighbour comes once before it and once after. */
function isClosed({ triangles, masses }: SoftModel): boolean {
  const sums = new Int32Array(masses.length);
  for (let corner = 0; corner < triangles.length; corner++) {
    sums[triangles[corner]] += triangles[nextCorner(corner)] - triangles[previousCorner(corner)];
  }
  return !sums.some(Boolean);
}

function sheetSails(model: SoftModel): Sails {
  const { positions, triangles, masses } = model;
  const corners = shortestEdges(model);
  const between = (from: number, to: number): Vec3 =>
    vec3.subtract(pointAt(positions, to), pointAt(positions, from));
  const chordsOf = (directionAt: (particle: number, corner: number) => Vec3): Uint32Array[] => {
    const directions = new Float64Array(positions.length);
    for (let i = 0; i < corners.length; i++) {
      if (corners[i] < 0) continue;
      const direction = directionAt(i, corners[i]);
      for (let k = 0; k < 3; k++) directions[3 * i + k] = direction[k];
    }
    return chordsAlong(model, directions);
  };
  const [lefts, rights] = chordsOf((i, corner) => between(i, triangles[nextCorner(corner)]));
  const [belows, aboves] = chordsOf((i, corner) =>
    vec3.cross(normalOf(positions, triangles, triangleOf(corner)), between(lefts[i], rights[i])),
  );

  let [area, mass] = [0, 0];
  for (let t = 0; 3 * t < triangles.length; t++)
    area += vec3.length(normalOf(positions, triangles, t)) / 2;
  const areas = new Float64Array(masses.length);
  const sizes = new Float64Array(masses.length);
  for (let i = 0; i < corners.length; i++) {
    if (corners[i] < 0) continue;
    mass += areas[i] = masses[i];
    sizes[i] = vec3.length(vec3.cross(between(lefts[i], rights[i]), between(belows[i], aboves[i])));
  }
  // Area is shared out as mass is, or an even wind would ripple the sheet.
  const lightness = ((isClosed(model) ? CLOSED_SHARE : 1) * area) / mass;
  for (let i = 0; i < areas.length; i++) areas[i] *= lightness;
  const spacing = Math.sqrt((6 * area) / triangles.length);
  return { ends: [lefts, rights, belows, aboves], areas, sizes, spacing };
}

function strandSails({ positions, segments, radii }: SoftModel): Sails {
  const [lefts, rights] = [ownNumbers(radii.length), ownNumbers(radii.length)];
  const distance = (a: number, b: number): number =>
    vec3.distance(pointAt(positions, a), pointAt(positions, b));
  const areas = new Float64Array(radii.length);
  let total = 0;
  for (let at = 0; at < segments.length; at += 2) {
    const [from, to] = segments.subarray(at, at + 2);
    [rights[from], lefts[to]] = [to, from];
    const length = distance(from, to);
    total += length;
    for (const end of [from, to]) areas[end] += length * radii[end];
  }
  const sizes = areas.map((_, i) => distance(lefts[i], rights[i]));
  return {
    ends: [lefts, rights, lefts, rights],
    areas,
    sizes,
    spacing: (2 * total) / segments.length,
  };
}

export function sailsOf(model: SoftModel): Sails {
  return model.triangles.length > 0 ? sheetSails(model) : strandSails(model);
}
