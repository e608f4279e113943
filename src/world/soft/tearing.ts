// After a step, a spring that is past its limit splits the particle at one of its ends, across the
// spring (after Müller et al. 2007). It goes by the state alone, so a rewind tears alike.
import { type Edges, edgesOf, nextCorner, previousCorner } from "../../geometry/edges.ts";
import { pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import { PointLayout } from "../generated/layout.ts";
import { Fans } from "./fans.ts";
import type { SoftModel } from "./model.ts";
import type { SoftBodies } from "./soft-bodies.ts";
import type { SoftBody } from "./soft-body.ts";
import { splitSheet } from "./split-sheet.ts";

/**
 * One rip relieves the cloth round it, so those with less than this share of the worst strain wait
 * for the next step. Otherwise a sheet under even load would crumble all over.
 */
const WORST_SHARE = 0.85;

const knownEdges = new WeakMap<SoftModel, Edges>();

interface Overload {
  readonly link: number;
  /** Its strain, over its limit. */
  readonly load: number;
}

/** The worst first. */
function findOverloads({ links, tearStrains }: SoftModel, points: Float32Array): Overload[] {
  const found: Overload[] = [];
  const { particles, lengths } = links;
  for (let link = 0; link < lengths.length; link++) {
    const a = particles[2 * link] * PointLayout.words;
    const b = particles[2 * link + 1] * PointLayout.words;
    let squared = 0;
    for (let k = 0; k < 3; k++)
      squared += (points[b + k] - points[a + k]) * (points[b + k] - points[a + k]);
    const load = (Math.sqrt(squared) / lengths[link] - 1) / tearStrains![link];
    if (load > 1) found.push({ link, load });
  }
  return found.sort((a, b) => b.load - a.load);
}

interface Rip {
  readonly particle: number;
  readonly edges: readonly number[];
  /** Whether it starts from a border, as the tip of an earlier rip does. */
  readonly isOnBorder: boolean;
}

/** The edges at a particle that part the triangles toward another from those behind. */
function ripAt(
  { positions, triangles }: SoftModel,
  fans: Fans,
  particle: number,
  toward: number,
): Rip {
  const offsetOf = (other: number) =>
    vec3.subtract(pointAt(positions, other), pointAt(positions, particle));
  const isAhead = (corner: number): boolean => {
    const [a, b] = [nextCorner(corner), previousCorner(corner)].map((at) =>
      offsetOf(triangles[at]),
    );
    return vec3.dot(vec3.add(a, b), offsetOf(toward)) > 0;
  };
  const edges: number[] = [];
  let isOnBorder = false;
  for (const corner of fans.cornersAt(particle)) {
    for (const { edge, beyond } of fans.sidesOf(corner)) {
      if (beyond < 0) isOnBorder = true;
      else if (isAhead(corner) && !isAhead(beyond)) edges.push(edge);
    }
  }
  if (isOnBorder && edges.length > 1) {
    // One cut is enough there, and the most even one runs straight on.
    const smallerPiece = (edge: number): number =>
      Math.min(...fans.piecesAt(particle, new Set([edge])).map((piece) => piece.length));
    edges.sort((a, b) => smallerPiece(b) - smallerPiece(a)).length = 1;
  }
  return { particle, edges, isOnBorder };
}

function tear(owner: SoftBodies, body: SoftBody, model: SoftModel): void {
  const overloads = findOverloads(model, owner.store.points(body.index));
  if (overloads.length === 0) return;
  if (!knownEdges.has(model)) knownEdges.set(model, edgesOf(model.triangles));
  const edges = knownEdges.get(model)!;
  const fans = new Fans(model.triangles, edges, model.masses.length);
  // Both halves of a pinned particle would stay where it is.
  const pinned = new Set(owner.store.pinsOf(body.index).map((pin) => pin.particle));
  const relieved = new Set<number>();
  const cuts = new Set<number>();
  let worst = 0;
  for (const { link, load } of overloads) {
    if (load < WORST_SHARE * worst) break;
    const [a, b] = edges.ends.subarray(2 * link, 2 * link + 2);
    if (relieved.has(a) || relieved.has(b)) continue;
    const rips = [ripAt(model, fans, a, b), ripAt(model, fans, b, a)].filter(
      (rip) => rip.edges.length > 0 && !pinned.has(rip.particle),
    );
    const rip = rips.find(({ isOnBorder }) => isOnBorder) ?? rips.at(0);
    if (!rip) continue;
    worst ||= load;
    for (const edge of rip.edges) cuts.add(edge);
    for (const corner of fans.cornersAt(rip.particle)) {
      for (const at of [nextCorner(corner), previousCorner(corner)])
        relieved.add(model.triangles[at]);
    }
  }
  if (cuts.size === 0) return;
  const split = splitSheet(model, edges, fans, cuts);
  knownEdges.set(split.model, split.edges);
  owner.swapModel(body, split.model, split.parents);
}

export function tearOverstretched(owner: SoftBodies): void {
  for (const body of owner.roster.members) {
    const model = owner.modelOf(body);
    if (model.tearStrains && !body.asleep) tear(owner, body, model);
  }
}
