import { pointAt } from "../../geometry/points.ts";
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3, type Vec3 } from "../../math/index.ts";
import type { Shown } from "./shown.ts";

/** The shortest turn between two unit vectors. Unlike `quat.between`, it needs no angle. */
function turnBetween(from: ReadonlyVec3, to: ReadonlyVec3): ReadonlyQuat {
  const w = 1 + vec3.dot(from, to);
  if (w < 1e-6) return quat.between(from, to);
  const [x, y, z] = vec3.cross(from, to);
  return quat.normalize([x, y, z, w]);
}

/** Half-way between the directions of the segments that meet at a particle. */
function tangentAt(points: Float32Array, at: number, first: number, last: number): Vec3 {
  const here = pointAt(points, at);
  const coming = vec3.subtract(here, pointAt(points, Math.max(at - 1, first)));
  const going = vec3.subtract(pointAt(points, Math.min(at + 1, last)), here);
  return vec3.add(vec3.normalize(coming), vec3.normalize(going));
}

/**
 * Sets each vertex off from its strand. The axes start as the root's were at rest, and are carried
 * along the strand without twist, so they depend on no earlier frame.
 */
export class Tubes {
  readonly #shown: Shown;
  readonly #roots: ReadonlyQuat[] = [];
  readonly #frames: ReadonlyQuat[] = [];

  constructor(shown: Shown, rest: Float32Array) {
    this.#shown = shown;
    this.#eachStrand((first, last) => {
      const tangent = vec3.normalize(tangentAt(rest, first, first, last), vec3.X);
      this.#roots.push(turnBetween(vec3.X, tangent));
    });
  }

  inflate(vertices: Float32Array, particles: Float32Array): void {
    const frames = this.#frames;
    this.#eachStrand((first, last, strand) => {
      let frame = this.#roots[strand];
      for (let at = first; at <= last; at++) {
        const before = quat.rotate(frame, vec3.X);
        const tangent = vec3.normalize(tangentAt(particles, at, first, last), before);
        frames[at] = frame = quat.normalize(quat.multiply(turnBetween(before, tangent), frame));
      }
    });
    const { sources, width, offsets } = this.#shown;
    for (let vertex = 0; 3 * vertex < vertices.length; vertex++) {
      const offset = quat.rotate(frames[sources[vertex * width]], pointAt(offsets!, vertex));
      for (let axis = 0; axis < 3; axis++) vertices[3 * vertex + axis] += offset[axis];
    }
  }

  #eachStrand(visit: (first: number, last: number, strand: number) => void): void {
    const strands = this.#shown.strands!;
    for (let i = 0; i + 1 < strands.length; i++) visit(strands[i], strands[i + 1] - 1, i);
  }
}
