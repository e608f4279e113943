// Deforming meshes as messages. One travels whole when it is new, and then only its moving vertices.
import { normalizeAll } from "../geometry/smooth-normals.ts";
import { type DeformingMesh, NO_MESHES } from "../simulation/mesh.ts";

/** Each mesh, or its place in the list before. */
export type MeshChanges = readonly (DeformingMesh | number)[];

export interface MeshSample {
  /** With the page's own arrays, which `blendMeshes` fills. */
  readonly meshes: readonly DeformingMesh[];
  /** The positions and then the normals of each that moves. */
  readonly vertices: Float32Array;
}

export function movingBytesOf(meshes = NO_MESHES): number {
  return meshes.reduce(
    (sum, { description, positions }) => sum + (description.moves ? 2 * positions.byteLength : 0),
    0,
  );
}

export class MeshWriter {
  #sent = NO_MESHES;

  write(meshes = NO_MESHES, vertices: Float32Array): MeshChanges | undefined {
    let at = 0;
    for (const { description, positions, normals } of meshes) {
      if (!description.moves) continue;
      vertices.set(positions, at);
      vertices.set(normals, at + positions.length);
      at += 2 * positions.length;
    }
    if (meshes === this.#sent) return undefined;
    const places = new Map(this.#sent.map(({ description }, i) => [description, i]));
    this.#sent = meshes;
    return meshes.map(
      ({ description, positions, normals }) =>
        // Copies, since a message takes all the memory behind a view.
        places.get(description) ?? {
          description,
          positions: positions.slice(),
          normals: normals.slice(),
        },
    );
  }
}

export class MeshReader {
  #meshes = NO_MESHES;

  read(changes: MeshChanges | undefined, vertices: Float32Array): MeshSample {
    const before = this.#meshes;
    if (changes) {
      this.#meshes = changes.map((each) => (typeof each === "number" ? before[each] : each));
    }
    return { meshes: this.#meshes, vertices };
  }
}

/** Gives the meshes of `from` their vertices `share` of the way to `to`, if that has the same ones. */
export function blendMeshes(from: MeshSample, to: MeshSample | undefined, share: number): void {
  const next = to?.meshes === from.meshes && share > 0 ? to : from;
  for (let i = 0, at = 0; i < from.meshes.length; i++) {
    const { description, positions, normals } = from.meshes[i];
    if (!description.moves) continue;
    blend(positions, from.vertices, next.vertices, at, share);
    blend(normals, from.vertices, next.vertices, at + positions.length, share);
    if (next !== from) normalizeAll(normals);
    at += 2 * positions.length;
  }
}

function blend(out: Float32Array, a: Float32Array, b: Float32Array, at: number, share: number) {
  for (let k = 0; k < out.length; k++) out[k] = a[at + k] + (b[at + k] - a[at + k]) * share;
}
