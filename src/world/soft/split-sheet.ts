import { type Edges, triangleOf } from "../../geometry/edges.ts";
import { normalOf } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import type { Fans } from "./fans.ts";
import type { Hinges, SoftModel } from "./model.ts";
import { edgesOfModel } from "./model-edges.ts";
import { type Shown, twinsOf } from "./shown.ts";

export interface SplitSheet {
  readonly model: SoftModel;
  /** For each particle, the one that it was. */
  readonly parents: Uint32Array;
}

/** Items of `width` numbers, copied from `list` in the order of `sources`. */
function picked(list: Float32Array, sources: Uint32Array, width = 1): Float32Array {
  const items = new Float32Array(width * sources.length);
  for (let i = 0; i < sources.length; i++) {
    for (let k = 0; k < width; k++) items[width * i + k] = list[width * sources[i] + k];
  }
  return items;
}

/** The numbers below `count`, and then some others. */
function numbersAnd(count: number, others: readonly number[]): Uint32Array {
  const numbers = new Uint32Array(count + others.length);
  for (let i = 0; i < count; i++) numbers[i] = i;
  numbers.set(others, count);
  return numbers;
}

/** Triangles keep their order, and vertices their numbers: those that a cut parts are added. */
function splitShown(shown: Shown, triangles: Uint32Array, particleCount: number): Shown {
  const indices = shown.indices.slice();
  const kept = shown.sources.slice();
  const isSettled = new Uint8Array(kept.length);
  const moved: number[] = [];
  for (let corner = 0; corner < indices.length; corner++) {
    if (kept[indices[corner]] === triangles[corner]) isSettled[indices[corner]] = 1;
    else moved.push(corner);
  }
  const copies = new Map<number, number>();
  const [parents, sources]: number[][] = [[], []];
  for (const corner of moved) {
    const [vertex, particle] = [indices[corner], triangles[corner]];
    if (!isSettled[vertex]) [kept[vertex], isSettled[vertex]] = [particle, 1];
    if (kept[vertex] === particle) continue;
    const key = vertex * particleCount + particle;
    if (!copies.has(key)) {
      copies.set(key, kept.length + sources.push(particle) - 1);
      parents.push(vertex);
    }
    indices[corner] = copies.get(key)!;
  }
  const from = numbersAnd(kept.length, parents);
  const particleOf = new Uint32Array(from.length);
  particleOf.set(kept);
  particleOf.set(sources, kept.length);
  return {
    indices,
    width: 1,
    sources: particleOf,
    uvs: shown.uvs && picked(shown.uvs, from, 2),
    colors: shown.colors && picked(shown.colors, from, 3),
    twins: twinsOf(particleOf, indices, particleCount),
    origins: from.map((vertex) => shown.origins?.[vertex] ?? vertex),
  };
}

/** A hinge goes with its edge. `olds` gives the edge that each new one was. */
function splitHinges(hinges: Hinges, before: Edges, after: Edges, olds: Uint32Array): Hinges {
  if (hinges.rigidities.length === 0) return hinges;
  const hingeOf = new Uint32Array(before.count);
  for (let edge = 0, hinge = 0; edge < before.count; edge++) {
    if (before.wings[2 * edge + 1] >= 0) hingeOf[edge] = hinge++;
  }
  const kept = new Uint32Array(after.count);
  let count = 0;
  for (let edge = 0; edge < after.count; edge++) {
    if (after.wings[2 * edge + 1] >= 0) kept[count++] = hingeOf[olds[edge]];
  }
  return {
    particles: hingeParticles(after),
    rigidities: picked(hinges.rigidities, kept.subarray(0, count)),
  };
}

/** Those of a hinge at each edge that has two triangles. */
export function hingeParticles({ ends, wings }: Edges): Uint32Array {
  const particles = new Uint32Array(2 * ends.length);
  let length = 0;
  for (let at = 0; at < ends.length; at += 2) {
    if (wings[at + 1] < 0) continue;
    particles[length++] = ends[at];
    particles[length++] = ends[at + 1];
    particles[length++] = wings[at];
    particles[length++] = wings[at + 1];
  }
  return particles.slice(0, length);
}

/**
 * A sheet after some of its edges are cut. Wherever that leaves a particle's triangles in several
 * pieces, each gets a particle of its own, with its share of the mass.
 */
export function splitSheet(model: SoftModel, fans: Fans, cuts: ReadonlySet<number>): SplitSheet {
  const before = fans.edges;
  const areaAt = (corner: number): number =>
    vec3.length(normalOf(model.positions, model.triangles, triangleOf(corner)));
  const triangles = model.triangles.slice();
  const masses = Array.from(model.masses);
  const origins: number[] = [];
  const touched = new Set(
    [...cuts].flatMap((edge) => [...before.ends.subarray(2 * edge, 2 * edge + 2)]),
  );
  for (const particle of touched) {
    const pieces = fans.piecesAt(particle, cuts);
    const areas = pieces.map((piece) => piece.reduce((sum, corner) => sum + areaAt(corner), 0));
    const density = masses[particle] / areas.reduce((sum, area) => sum + area);
    pieces.forEach((piece, i) => {
      const own = i === 0 ? particle : model.masses.length + origins.push(particle) - 1;
      masses[own] = density * areas[i];
      for (const corner of piece) triangles[corner] = own;
    });
  }

  const parents = numbersAnd(model.masses.length, origins);
  const edges = edgesOfModel({ ...model, triangles });
  const olds = new Uint32Array(edges.count);
  const compliances = new Float32Array(edges.count);
  for (let edge = 0; edge < edges.count; edge++) {
    const old = (olds[edge] = before.edgeOf[edges.corners[2 * edge]]);
    // Each lip of a cut has half of the cloth that the spring stood for.
    const isLip = edges.wings[2 * edge + 1] < 0 && cuts.has(old);
    compliances[edge] = (isLip ? 2 : 1) * model.links.compliances[old];
  }
  return {
    parents,
    model: {
      ...model,
      positions: picked(model.positions, parents, 3),
      masses: new Float32Array(masses),
      radii: picked(model.radii, parents),
      triangles,
      links: { particles: edges.ends, lengths: picked(model.links.lengths, olds), compliances },
      hinges: splitHinges(model.hinges, before, edges, olds),
      tearStrains: picked(model.tearStrains!, olds),
      shown: splitShown(model.shown, triangles, parents.length),
    },
  };
}
