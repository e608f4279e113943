// Writes the tree that the kernel searches for soft contacts: four faces a block, four patches a patch.
import {
  TouchBlockLayout as Block,
  FaceTreeLayout as Tree,
  LANES,
  OWNS_EDGE,
  PATCH_NEIGHBORS,
  FacePatchLayout as Patch,
  PointLayout,
} from "../generated/layout.ts";
import { WORD } from "../kernel.ts";
import { orderedFaces } from "./face-order.ts";
import type { SoftModel } from "./model.ts";
import type { ModelWriter } from "./model-writer.ts";

/** Radians by which a border may turn inward and still count as straight. */
const STRAIGHT = 0.02;
/** Joins only save time, so a vertex with more patches round it than this lists only some. */
const MOST_JOINED = 16;

/** The corners at each particle, in order of face: those of particle p start at `starts[p]`. */
interface Stars {
  readonly starts: Uint32Array;
  readonly corners: Uint32Array;
}

const faceOf = (corner: number): number => Math.floor(corner / 3);
const turn = (corner: number, by: number): number => corner - (corner % 3) + ((corner + by) % 3);

export function writeFaceTree(writer: ModelWriter, { at }: { at: number }, model: SoftModel): void {
  const faces = orderedFaces(model);
  const stars = starsOf(faces, model.masses.length);
  const { owned, convexity, spacing } = shareFeatures(faces, stars, model.positions);
  const blocks = writeBlocks(faces, owned, model.radii);
  const patches = writePatches(owned.length, stars);
  writer.attach(at + Tree.blocks, blocks);
  writer.attach(at + Tree.patches, patches);
  writer.attach(at + Tree.convexity, convexity);
  writer.ints[at + Tree.blockCount] = blocks.length / Block.words;
  writer.ints[at + Tree.patchCount] = patches.length / Patch.words;
  writer.floats[at + Tree.spacing] = spacing;
}

function starsOf(faces: Uint32Array, particleCount: number): Stars {
  const starts = new Uint32Array(particleCount + 1);
  for (const particle of faces) starts[particle]++;
  for (let i = 1; i <= particleCount; i++) starts[i] += starts[i - 1];
  const corners = new Uint32Array(faces.length);
  for (let corner = faces.length - 1; corner >= 0; corner--)
    corners[--starts[faces[corner]]] = corner;
  return { starts, corners };
}

/** Gives each vertex and edge to one face, and finds where the border turns inward. */
function shareFeatures(faces: Uint32Array, { starts, corners }: Stars, positions: Float32Array) {
  const owned = new Int32Array(faces.length / 3);
  const convexity = new Int32Array(starts.length - 1);
  const [ownedWith, leavesFrom] = [0, 1].map(() => convexity.slice().fill(-1));
  const product = (from: number, a: number, b: number): number => {
    let sum = 0;
    for (let k = 0; k < 3; k++) {
      const origin = positions[3 * from + k];
      sum += (positions[3 * a + k] - origin) * (positions[3 * b + k] - origin);
    }
    return sum;
  };
  let [lengths, edges] = [0, 0];
  convexity.forEach((_, particle) => {
    const star = corners.subarray(starts[particle], starts[particle + 1]);
    if (star.length > 0) owned[faceOf(star[0])] |= 1 << (star[0] % 3);
    const claim = (edge: number, other: number): void => {
      if (other <= particle || ownedWith[other] === particle) return;
      ownedWith[other] = particle;
      owned[faceOf(edge)] |= OWNS_EDGE << (edge % 3);
      lengths += Math.sqrt(product(particle, other, other));
      edges++;
    };
    // The angles round a vertex add up as complex numbers multiply, with no trigonometry to differ.
    let [cosine, sine, isReflex] = [1, 0, false];
    for (const corner of star) {
      const [next, last] = [faces[turn(corner, 1)], faces[turn(corner, 2)]];
      claim(corner, next);
      claim(turn(corner, 2), last);
      leavesFrom[next] = particle;
      const size = Math.sqrt(product(particle, next, next) * product(particle, last, last));
      const c = product(particle, next, last) / size;
      const s = Math.sqrt(Math.max(0, 1 - c * c));
      [cosine, sine] = [cosine * c - sine * s, sine * c + cosine * s];
      isReflex ||= sine < -STRAIGHT;
    }
    const isInside = star.every((corner) => leavesFrom[faces[turn(corner, 2)]] === particle);
    convexity[particle] = isInside || !isReflex ? -1 : 0;
  });
  return { owned, convexity, spacing: lengths / Math.max(edges, 1) };
}

/** Spare lanes repeat the last face. */
function writeBlocks(faces: Uint32Array, owned: Int32Array, radii: Float32Array): Int32Array {
  const count = Math.ceil(owned.length / LANES);
  const ints = new Int32Array(count * Block.words);
  const floats = new Float32Array(ints.buffer);
  for (let place = 0; place < count * LANES; place++) {
    const face = Math.min(place, owned.length - 1);
    const at = Math.floor(place / LANES) * Block.words + (place % LANES);
    for (let k = 0; k < 3; k++) {
      const particle = faces[3 * face + k];
      ints[at + Block.corners + k * LANES] = particle * PointLayout.words * WORD;
      floats[at + Block.radius] = Math.max(floats[at + Block.radius], radii[particle]);
    }
    ints[at + Block.owned] = owned[face];
  }
  return ints;
}

function writePatches(faceCount: number, stars: Stars): Int32Array {
  const laneCounts = faceCount > 0 ? [faceCount] : [];
  for (let lanes = faceCount; lanes > LANES;) laneCounts.push((lanes = Math.ceil(lanes / LANES)));
  const total = laneCounts.reduce((sum, lanes) => sum + Math.ceil(lanes / LANES), 0);
  const patches = new Int32Array(total * Patch.words);
  const pieces = new Pieces(faceCount, stars);
  let first = 0;
  laneCounts.forEach((lanes, level) => {
    for (let lane = 0; lane < lanes; lane += LANES) {
      const at = (first + lane / LANES) * Patch.words;
      patches[at + Patch.level] = level;
      patches[at + Patch.firstChild] = first - lanes + lane;
      patches[at + Patch.laneCount] = Math.min(LANES, lanes - lane);
    }
    pieces.forEachJoin(2 * level, (a, b) => {
      const at = (first + (a >> 2)) * Patch.words;
      const neighbor = first + (b >> 2);
      const count = patches[at + Patch.neighborCount];
      let slot = 0;
      while (slot < count && patches[at + Patch.neighbors + slot] !== neighbor) slot++;
      if (slot === PATCH_NEIGHBORS) return;
      patches[at + Patch.neighborCount] = Math.max(count, slot + 1);
      patches[at + Patch.neighbors + slot] = neighbor;
      patches[at + Patch.joins + slot] |= 1 << (LANES * (a % LANES) + (b % LANES));
    });
    first += Math.ceil(lanes / LANES);
  });
  return patches;
}

/** Which faces are connected, within ever longer runs. */
class Pieces {
  readonly #parents: Uint32Array;
  readonly #starts: Uint32Array;
  readonly #faces: Uint32Array;

  constructor(faceCount: number, { starts, corners }: Stars) {
    this.#parents = new Uint32Array(faceCount).map((_, face) => face);
    this.#starts = starts;
    this.#faces = corners.map(faceOf);
  }

  /** Visits the runs of 2^shift faces, a ≤ b, that are each in one piece and share a vertex. */
  forEachJoin(shift: number, visit: (a: number, b: number) => void): void {
    const [parents, starts, faces] = [this.#parents, this.#starts, this.#faces];
    for (let particle = 0; particle + 1 < starts.length; particle++) {
      for (let i = starts[particle] + 1; i < starts[particle + 1]; i++)
        if (faces[i - 1] >> shift === faces[i] >> shift)
          parents[this.#root(faces[i])] = this.#root(faces[i - 1]);
    }
    const counts = new Uint32Array((parents.length >> shift) + 1);
    parents.forEach((parent, face) => (counts[face >> shift] += Number(parent === face)));
    counts.forEach((count, run) => count === 1 && visit(run, run));
    const runs: number[] = [];
    for (let particle = 0; particle + 1 < starts.length; particle++) {
      let count = 0;
      for (let i = starts[particle]; i < starts[particle + 1] && count < MOST_JOINED; i++) {
        const run = faces[i] >> shift;
        if (counts[run] !== 1 || (count > 0 && run === runs[count - 1])) continue;
        for (let earlier = 0; earlier < count; earlier++) visit(runs[earlier], run);
        runs[count++] = run;
      }
    }
  }

  #root(face: number): number {
    const parents = this.#parents;
    while (parents[face] !== face) face = parents[face] = parents[parents[face]];
    return face;
  }
}
