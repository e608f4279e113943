// Writes the tree that the kernel searches for soft contacts: four faces a block, four patches a patch.
import {
  TouchBlockLayout as Block,
  FaceTreeLayout as Tree,
  LANES,
  PATCH_NEIGHBORS,
  FacePatchLayout as Patch,
  PointLayout,
} from "../generated/layout.ts";
import { WORD } from "../kernel.ts";
import { describeFeatures, faceOf, type Features } from "./face-features.ts";
import { orderedFaces } from "./face-order.ts";
import { incidenceOf } from "./incidence.ts";
import type { SoftModel } from "./model.ts";
import type { ModelWriter } from "./model-writer.ts";

/** Joins only save time, so a vertex with more patches round it than this lists only some. */
const MOST_JOINED = 16;
/** A face that reaches this many heights from its centre is slender. */
const SLENDER = 1.8;

export function writeFaceTree(writer: ModelWriter, { at }: { at: number }, model: SoftModel): void {
  const faces = orderedFaces(model);
  const stars = incidenceOf(faces, model.masses.length);
  const features = describeFeatures(faces, stars, model.positions);
  const { owned, convexity, spacing } = features;
  const blocks = writeBlocks(faces, features, model);
  const starFaces = new Uint32Array(stars.places.length);
  for (let i = 0; i < starFaces.length; i++) starFaces[i] = faceOf(stars.places[i]);
  const patches = writePatches(owned.length, stars.starts, starFaces);
  writer.attach(at + Tree.starStarts, stars.starts);
  writer.attach(at + Tree.stars, starFaces);
  writer.attach(at + Tree.blocks, blocks);
  writer.attach(at + Tree.patches, patches);
  writer.attach(at + Tree.convexity, convexity);
  writer.ints[at + Tree.blockCount] = blocks.length / Block.words;
  writer.ints[at + Tree.patchCount] = patches.length / Patch.words;
  writer.floats[at + Tree.spacing] = spacing;
}

/** Spare lanes repeat the last face. */
function writeBlocks(
  faces: Uint32Array,
  { owned, heights, creases }: Features,
  { positions, radii }: SoftModel,
): Int32Array {
  const count = Math.ceil(owned.length / LANES);
  const ints = new Int32Array(count * Block.words);
  const floats = new Float32Array(ints.buffer);
  for (let place = 0; place < count * LANES; place++) {
    const face = Math.min(place, owned.length - 1);
    const at = Math.floor(place / LANES) * Block.words + (place % LANES);
    floats[at + Block.height] = Infinity;
    for (let k = 0; k < 3; k++) {
      const particle = faces[3 * face + k];
      floats[at + Block.height] = Math.min(floats[at + Block.height], heights[particle]);
      for (let axis = 0; axis < 3; axis++)
        floats[at + Block.center + axis * LANES] += positions[3 * particle + axis] / 3;
      ints[at + Block.corners + k * LANES] = particle * PointLayout.words * WORD;
      floats[at + Block.radius] = Math.max(floats[at + Block.radius], radii[particle]);
    }
    for (let k = 0; k < 3; k++) {
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const arm =
          positions[3 * faces[3 * face + k] + axis] - floats[at + Block.center + axis * LANES];
        squared += arm * arm;
      }
      floats[at + Block.reach] = Math.max(floats[at + Block.reach], Math.sqrt(squared));
    }
    const isSlender = floats[at + Block.reach] > SLENDER * floats[at + Block.height];
    const isCreased =
      creases[faces[3 * face]] | creases[faces[3 * face + 1]] | creases[faces[3 * face + 2]];
    // Such a face can cross a neighbour while their centres stay as far apart as they are at rest.
    if (isSlender || isCreased) floats[at + Block.reach] = 0;
    floats[at + Block.segments] = Number(faces[3 * face + 1] === faces[3 * face + 2]);
    ints[at - (place % LANES) + Block.owned] |= owned[face] << (place % LANES);
  }
  return ints;
}

function writePatches(faceCount: number, starts: Uint32Array, starFaces: Uint32Array): Int32Array {
  const laneCounts = faceCount > 0 ? [faceCount] : [];
  for (let lanes = faceCount; lanes > LANES;) laneCounts.push((lanes = Math.ceil(lanes / LANES)));
  const total = laneCounts.reduce((sum, lanes) => sum + Math.ceil(lanes / LANES), 0);
  const patches = new Int32Array(total * Patch.words);
  const pieces = new Pieces(faceCount, starts, starFaces);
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
  /** The particles whose faces lay in several runs, which are ever fewer. */
  #seams: Uint32Array;

  constructor(faceCount: number, starts: Uint32Array, faces: Uint32Array) {
    this.#parents = new Uint32Array(faceCount).map((_, face) => face);
    this.#starts = starts;
    this.#faces = faces;
    this.#seams = new Uint32Array(starts.length - 1).map((_, particle) => particle);
  }

  /** Visits the runs of 2^shift faces, a ≤ b, that are each in one piece and share a vertex. */
  forEachJoin(shift: number, visit: (a: number, b: number) => void): void {
    const [parents, starts, faces] = [this.#parents, this.#starts, this.#faces];
    this.#connect(shift);
    const counts = new Uint32Array((parents.length >> shift) + 1);
    for (let face = 0; face < parents.length; face++)
      if (parents[face] === face) counts[face >> shift]++;
    for (let run = 0; run < counts.length; run++) if (counts[run] === 1) visit(run, run);
    const runs = new Uint32Array(MOST_JOINED);
    for (const particle of this.#seams) {
      let count = 0;
      for (let i = starts[particle]; i < starts[particle + 1] && count < MOST_JOINED; i++) {
        const run = faces[i] >> shift;
        if (counts[run] !== 1 || (count > 0 && run === runs[count - 1])) continue;
        for (let earlier = 0; earlier < count; earlier++) visit(runs[earlier], run);
        runs[count++] = run;
      }
    }
  }

  #connect(shift: number): void {
    const [seams, starts, faces] = [this.#seams, this.#starts, this.#faces];
    let left = 0;
    for (let seam = 0; seam < seams.length; seam++) {
      const particle = seams[seam];
      let isSeam = false;
      for (let i = starts[particle] + 1; i < starts[particle + 1]; i++) {
        if (faces[i - 1] >> shift !== faces[i] >> shift) isSeam = true;
        else this.#parents[this.#root(faces[i])] = this.#root(faces[i - 1]);
      }
      if (isSeam) seams[left++] = particle;
    }
    this.#seams = seams.subarray(0, left);
  }

  #root(face: number): number {
    const parents = this.#parents;
    while (parents[face] !== face) face = parents[face] = parents[parents[face]];
    return face;
  }
}
