// The kernel finds each particle's normal from two chords across its neighbours. That takes one
// pass with no colours, where summing triangles would cost as much as the springs.
import { nextCorner, previousCorner, triangleOf } from "../../geometry/edges.ts";
import { normalOf, pointAt } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import { incidenceOf } from "./incidence.ts";
import { distanceBetween, dotFrom } from "./measures.ts";
import type { SoftModel } from "./model.ts";

/** A closed surface meets the air with one side, and sheds it: this gives a ball a drag of 0.48. */
const CLOSED_SHARE = 0.3;

export interface Sails {
  /** For each particle, those at the `ENDS` of its chords. */
  readonly ends: Uint32Array;
  /** What meets the air, in m² for each particle. */
  readonly areas: Float64Array;
  /** The length of the chords' cross product at rest, or of a strand's one chord. */
  readonly sizes: Float64Array;
  readonly spacing: number;
}

/** Left, right, below and above. */
export const ENDS = 4;

/** Its first chord follows its shortest edge. `corners` are those of the triangles round it. */
function chordsAt({ positions, triangles }: SoftModel, particle: number, corners: Uint32Array) {
  const between = (from: number, to: number): Vec3 =>
    vec3.subtract(pointAt(positions, to), pointAt(positions, from));
  const neighbors: number[] = [];
  for (const corner of corners) {
    neighbors.push(triangles[nextCorner(corner)], triangles[previousCorner(corner)]);
  }
  const squares = neighbors.map((other) => dotFrom(positions, particle, other, other));
  // To the neighbours that lie most nearly against and along it, or the particle itself if none does.
  const chordAlong = (direction: Vec3): number[] => {
    const chord = [particle, particle];
    const scores = [0, 0];
    neighbors.forEach((other, i) => {
      const along = vec3.dot(between(particle, other), direction);
      const end = Number(along > 0);
      const score = Math.abs(along * along * along) / squares[i];
      if (score <= scores[end]) return;
      scores[end] = score;
      chord[end] = other;
    });
    return chord;
  };
  const nearest = squares.indexOf(squares.reduce((a, b) => Math.min(a, b)));
  const [left, right] = chordAlong(between(particle, neighbors[nearest]));
  const normal = normalOf(positions, triangles, triangleOf(corners[nearest >> 1]));
  const [below, above] = chordAlong(vec3.cross(normal, between(left, right)));
  const size = vec3.length(vec3.cross(between(left, right), between(below, above)));
  return { ends: [left, right, below, above], size };
}

/** Round a particle with no border, each neighbour comes once before it and once after. */
function isClosed({ triangles, masses }: SoftModel): boolean {
  const sums = new Int32Array(masses.length);
  for (let corner = 0; corner < triangles.length; corner++) {
    sums[triangles[corner]] += triangles[nextCorner(corner)] - triangles[previousCorner(corner)];
  }
  return !sums.some(Boolean);
}

interface Chords extends Pick<Sails, "ends" | "sizes"> {
  /** Of the whole sheet, in m². */
  readonly area: number;
}

const knownChords = new WeakMap<SoftModel, Chords>();

/** Fills in those of some particles. */
function findChords(model: SoftModel, particles: Iterable<number>, chords: Chords): Chords {
  const { starts, places } = incidenceOf(model.triangles, model.masses.length);
  for (const particle of particles) {
    const corners = places.subarray(starts[particle], starts[particle + 1]);
    if (corners.length === 0) continue;
    const { ends, size } = chordsAt(model, particle, corners);
    chords.ends.set(ends, ENDS * particle);
    chords.sizes[particle] = size;
  }
  knownChords.set(model, chords);
  return chords;
}

const blank = (count: number) => ({
  ends: new Uint32Array(ENDS * count),
  sizes: new Float64Array(count),
});

function chordsOf(model: SoftModel): Chords {
  if (knownChords.has(model)) return knownChords.get(model)!;
  const { positions, triangles, masses } = model;
  let area = 0;
  for (let t = 0; 3 * t < triangles.length; t++)
    area += vec3.length(normalOf(positions, triangles, t)) / 2;
  return findChords(model, masses.keys(), { ...blank(masses.length), area });
}

/** Saves time, and changes no result: a torn sheet has its old chords, except beside the rip. */
export function inheritSails(whole: SoftModel, torn: SoftModel): void {
  if (!whole.air) return;
  const changed = new Set<number>();
  for (let corner = 0; corner < torn.triangles.length; corner++) {
    if (torn.triangles[corner] === whole.triangles[corner]) continue;
    changed.add(whole.triangles[corner]);
    for (const at of [corner, nextCorner(corner), previousCorner(corner)])
      changed.add(torn.triangles[at]);
  }
  const { ends, sizes, area } = chordsOf(whole);
  const chords = { ...blank(torn.masses.length), area };
  chords.ends.set(ends);
  chords.sizes.set(sizes);
  findChords(torn, changed, chords);
}

function sheetSails(model: SoftModel): Sails {
  const { ends, sizes, area } = chordsOf(model);
  // Area is shared out as mass is, or an even wind would ripple the sheet.
  const masses = sizes.map((size, i) => (size > 0 ? model.masses[i] : 0));
  const lightness =
    ((isClosed(model) ? CLOSED_SHARE : 1) * area) / masses.reduce((sum, mass) => sum + mass);
  const spacing = Math.sqrt((6 * area) / model.triangles.length);
  return { ends, areas: masses.map((mass) => mass * lightness), sizes, spacing };
}

function strandSails({ positions, segments, radii }: SoftModel): Sails {
  const ends = new Uint32Array(ENDS * radii.length).map((_, at) => Math.floor(at / ENDS));
  const areas = new Float64Array(radii.length);
  let total = 0;
  for (let at = 0; at < segments.length; at += 2) {
    const [from, to] = segments.subarray(at, at + 2);
    [ends[ENDS * from + 1], ends[ENDS * to]] = [to, from];
    const length = distanceBetween(positions, from, to);
    total += length;
    for (const end of [from, to]) areas[end] += length * radii[end];
  }
  const sizes = areas.map((_, i) => distanceBetween(positions, ends[ENDS * i], ends[ENDS * i + 1]));
  return { ends, areas, sizes, spacing: (2 * total) / segments.length };
}

export function sailsOf(model: SoftModel): Sails {
  return model.triangles.length > 0 ? sheetSails(model) : strandSails(model);
}
