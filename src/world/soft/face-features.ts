// What collision between soft bodies needs to know of the vertices and edges of a model's faces.
import { normalOf } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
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

function creasesOf(faces: Uint32Array, positions: Float32Array): Uint8Array {
  const creases = new Uint8Array(positions.length / 3);
  const firsts: Vec3[] = new Array(creases.length);
  for (let face = 0; face < faces.length / 3; face++) {
    const normal = vec3.normalize(normalOf(positions, faces, face));
    for (let k = 0; k < 3; k++) {
      const particle = faces[3 * face + k];
      if (vec3.dot(normal, (firsts[particle] ??= normal)) < CREASE_COSINE) creases[particle] = 1;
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
    creases: creasesOf(faces, positions),
    spacing: lengths / Math.max(edges, 1),
  };
}
