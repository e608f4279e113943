// The kernel finds each particle's normal from two chords across its neighbours. That takes one
// pass with no colours, where summing triangles would cost as much as the springs.
import { nextCorner, previousCorner } from "../../geometry/edges.ts";
import { areaNormal, pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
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

const ownNumbers = (count: number): Uint32Array => new Uint32Array(count).map((_, i) => i);

/** For each particle, the neighbours that lie most nearly against and along its direction. */
function chordsAlong({ positions, triangles }: SoftModel, directions: Float64Array): Uint32Array[] {
  const count = positions.length / 3;
  const [lows, highs] = [ownNumbers(count), ownNumbers(count)];
  const [least, most] = [new Float64Array(count), new Float64Array(count)];
  const rate = (from: number, to: number): void => {
    let [along, squared] = [0, 0];
    for (let k = 0; k < 3; k++) {
      const offset = positions[3 * to + k] - positions[3 * from + k];
      along += offset * directions[3 * from + k];
      squared += offset * offset;
    }
    const score = (along * along * along) / squared;
    if (score < least[from]) [least[from], lows[from]] = [score, to];
    if (score > most[from]) [most[from], highs[from]] = [score, to];
  };
  for (let corner = 0; corner < triangles.length; corner++) {
    rate(triangles[corner], triangles[nextCorner(corner)]);
    rate(triangles[corner], triangles[previousCorner(corner)]);
  }
  return [lows, highs];
}

function sheetSails(model: SoftModel): Sails {
  const { positions, triangles, masses } = model;
  const count = masses.length;
  const between = (from: number, to: number) =>
    vec3.subtract(pointAt(positions, to), pointAt(positions, from));
  const normals = new Float64Array(3 * count);
  const directions = new Float64Array(3 * count);
  const shortest = new Float64Array(count).fill(Infinity);
  const areas = new Float64Array(count);
  // Round a particle with no border, each neighbour comes once before it and once after.
  const openings = new Int32Array(count);
  let total = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => pointAt(positions, triangles[at + k]));
    const normal = areaNormal(a, b, c);
    const area = vec3.length(normal) / 2;
    total += area;
    for (let corner = at; corner < at + 3; corner++) {
      const particle = triangles[corner];
      const edge = between(particle, triangles[nextCorner(corner)]);
      areas[particle] += area / 3;
      openings[particle] += triangles[nextCorner(corner)] - triangles[previousCorner(corner)];
      if (vec3.dot(edge, edge) >= shortest[particle]) continue;
      shortest[particle] = vec3.dot(edge, edge);
      directions.set(edge, 3 * particle);
      normals.set(normal, 3 * particle);
    }
  }
  const [lefts, rights] = chordsAlong(model, directions);
  for (let i = 0; i < count; i++) {
    directions.set(vec3.cross(pointAt(normals, i), between(lefts[i], rights[i])), 3 * i);
  }
  const [belows, aboves] = chordsAlong(model, directions);
  const share = openings.some(Boolean) ? 1 : CLOSED_SHARE;
  return {
    ends: [lefts, rights, belows, aboves],
    areas: areas.map((area) => area * share),
    sizes: areas.map((_, i) =>
      vec3.length(vec3.cross(between(lefts[i], rights[i]), between(belows[i], aboves[i]))),
    ),
    spacing: Math.sqrt((6 * total) / triangles.length),
  };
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
