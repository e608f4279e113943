import { smoothNormals } from "../../geometry/smooth-normals.ts";
import type { Look } from "../../schema/index.ts";
import type { DeformingMesh, SoftType } from "../../simulation/mesh.ts";
import type { SoftModel } from "./model.ts";
import type { Particles } from "./particles.ts";
import { Tubes } from "./tubes.ts";

/** Puts the shown vertices of one model where its particles take them. */
export class Skin {
  readonly model: SoftModel;
  readonly vertices: Float32Array;
  readonly #particles: Float32Array;
  readonly #tubes: Tubes | undefined;

  constructor(model: SoftModel) {
    const { shown, positions } = model;
    this.model = model;
    this.vertices = new Float32Array((3 * shown.sources.length) / shown.width);
    this.#particles = new Float32Array(positions.length).fill(NaN);
    this.#tubes = shown.offsets && new Tubes(shown, positions);
  }

  /** False if nothing has moved since the last call. */
  follow(particles: Particles, blend: number): boolean {
    const [points, vertices] = [this.#particles, this.vertices];
    if (!particles.blendInto(points, blend)) return false;
    const { sources, weights, width } = this.model.shown;
    for (let to = 0, first = 0; to < vertices.length; first += width) {
      for (let axis = 0; axis < 3; axis++) {
        // Measured from the first source, as the weights' rounding would tell far from the origin.
        const base = points[3 * sources[first] + axis];
        let value = base;
        for (let k = first + 1; weights && k < first + width; k++)
          value += weights[k] * (points[3 * sources[k] + axis] - base);
        vertices[to++] = value;
      }
    }
    this.#tubes?.inflate(vertices, points);
    return true;
  }
}

/** A skin with its normals, as it is handed to whatever draws it. */
export class SoftMesh {
  readonly #skin: Skin;
  readonly #mesh: DeformingMesh;

  constructor(
    model: SoftModel,
    { name, look, type }: { name: string; look: Look; type: SoftType },
  ) {
    const { indices, uvs, colors, origins } = model.shown;
    this.#skin = new Skin(model);
    this.#mesh = {
      description: { name, look, softType: type, indices, uvs, colors, origins, moves: true },
      positions: this.#skin.vertices,
      normals: new Float32Array(this.#skin.vertices.length),
    };
  }

  shows(model: SoftModel, look: Look): boolean {
    return this.#skin.model === model && this.#mesh.description.look === look;
  }

  at(particles: Particles, blend: number): DeformingMesh {
    const { positions, normals } = this.#mesh;
    const { indices, twins } = this.#skin.model.shown;
    if (this.#skin.follow(particles, blend)) smoothNormals(positions, indices, normals, twins);
    return this.#mesh;
  }
}
