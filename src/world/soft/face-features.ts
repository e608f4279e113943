// What collision between soft bodies needs to know of the vertices and edges of a model's faces.
import { EDGE_SHIFT, LANES } from "../generated/layout.ts";
import type { Incidence } from "./incidence.ts";
import { distanceBetween } from "./measures.ts";

/** Radians by which a border may turn inward and still count as straight. */
const STRAIGHT = 0.02;
/** Faces that meet at more than about 30° make a crease. */
const CREASE_COSINE = 0.85;

export interface Features {
  /** For each face, the bits of the vertices and edges that it alone stands for, as in a first lane. */
  readonly owned: Int32Array;
  /** For each particle: 0 where the border turns inward, and otherwise −1. */
  readonly convexity: Int32Array;
  /** For each particle, the least height of a face that it is in. */
  readonly heights: Float32Array;
  /** For each particle, 1 if its faces meet at a sharp angle. */
  readonly creases: Uint8Array;
  /** The mean length of an edge. */
  readonly spacing: number;
}

export const faceOf = (corner: number): number => Math.floor(corner / 3);
const turn = (corner: number, by: number): number => corner - (corner % 3) + ((corner + by) % 3);

/** Each face is compared with the first round a particle. A segment has no normal, and counts as creased. */
function creasesOf(
  faces: Uint32Array,
  { starts, places }: Incidence,
  positions: Float32Array,
): Uint8Array {
  const normals = new Float32Array(faces.length);
  for (let at = 0; at < faces.length; at += 3) {
    const [a, b, c] = [3 * faces[at], 3 * faces[at + 1], 3 * faces[at + 2]];
    let squared = 0;
    for (let k = 0, i = 1, j = 2; k < 3; i = j, j = k++) {
      const forth = (positions[b + i] - positions[a + i]) * (positions[c + j] - positions[a + j]);
      const back = (positions[b + j] - positions[a + j]) * (positions[c + i] - positions[a + i]);
      normals[at + k] = forth - back;
      squared += (forth - back) * (forth - back);
    }
    for (let k = 0; k < 3; k++) normals[at + k] /= Math.sqrt(squared);
  }
  const creases = new Uint8Array(positions.length / 3);
  for (let particle = 0; particle < creases.length; particle++) {
    const first = 3 * faceOf(places[starts[particle]]);
    for (let i = starts[particle]; i < starts[particle + 1]; i++) {
      const at = 3 * faceOf(places[i]);
      let cosine = 0;
      for (let k = 0; k < 3; k++) cosine += normals[first + k] * normals[at + k];
      if (!(cosine >= CREASE_COSINE)) creases[particle] = 1;
    }
  }
  return creases;
}

export function describeFeatures(
  faces: Uint32Array,
  { starts, places: corners }: Incidence,
  positions: Float32Array,
): Features {
  const count = positions.length / 3;
  const owned = new Int32Array(faces.length / 3);
  const convexity = new Int32Array(count);
  const heights = new Float32Array(count).fill(Infinity);
  const ownedWith = new Int32Array(count).fill(-1);
  const leavesFrom = ownedWith.slice();
  let [lengths, edges] = [0, 0];
  const claim = (edge: number, particle: number, other: number): void => {
    if (other <= particle || ownedWith[other] === particle) return;
    ownedWith[other] = particle;
    owned[faceOf(edge)] |= 1 << (EDGE_SHIFT + LANES * (edge % 3));
    lengths += distanceBetween(positions, particle, other);
    edges++;
  };
  for (let particle = 0; particle < count; particle++) {
    const first = starts[particle];
    const end = starts[particle + 1];
    if (first < end) owned[faceOf(corners[first])] |= 1 << (LANES * (corners[first] % 3));
    // The angles round a vertex add up as complex numbers multiply, with no trigonometry to differ.
    let cosine = 1;
    let sine = 0;
    let isReflex = false;
    for (let i = first; i < end; i++) {
      const next = faces[turn(corners[i], 1)];
      const last = faces[turn(corners[i], 2)];
      claim(corners[i], particle, next);
      claim(turn(corners[i], 2), particle, last);
      leavesFrom[next] = particle;
      const a = distanceBetween(positions, particle, next);
      const b = distanceBetween(positions, particle, last);
      const far = distanceBetween(positions, next, last);
      const c = (a * a + b * b - far * far) / (2 * a * b);
      const s = Math.sqrt(1 - c * c) || 0;
      heights[particle] = Math.min(heights[particle], (a * b * s) / Math.max(a, b, far) || 0);
      const turned = cosine * c - sine * s;
      sine = sine * c + cosine * s;
      cosine = turned;
      isReflex ||= sine < -STRAIGHT;
    }
    convexity[particle] = -1;
    for (let i = first; i < end && isReflex; i++)
      if (leavesFrom[faces[turn(corners[i], 2)]] !== particle) convexity[particle] = 0;
  }
  return {
    owned,
    convexity,
    heights,
    creases: creasesOf(faces, { starts, places: corners }, positions),
    spacing: lengths / Math.max(edges, 1),
  };
}
