import { normalizeAll } from "../../geometry/smooth-normals.ts";
import type { Finish } from "../../geometry/surface.ts";
import type { DeformingMesh, MeshDescription } from "../../simulation/mesh.ts";
import type { SoftBody } from "../../world/soft/soft-body.ts";
import type { World } from "../../world/world.ts";

/** The soft bodies that are drawn with a model file's own material. */
export const FINISHES = new WeakMap<SoftBody, Finish>();

const dressed = new WeakMap<MeshDescription, MeshDescription>();

function dress(plain: MeshDescription, finish: Finish): MeshDescription {
  if (!dressed.has(plain)) dressed.set(plain, { ...plain, finish });
  return dressed.get(plain)!;
}

/** A world's soft bodies as the meshes of a frame. */
export class SoftFrames {
  readonly #world: World;
  #bodies: readonly SoftBody[] | undefined;
  #meshes: readonly DeformingMesh[] | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  at(blend: number): readonly DeformingMesh[] | undefined {
    // The list is also a new one when a body has torn.
    const bodies = this.#world.softBodies;
    if (bodies !== this.#bodies) this.#gather(bodies);
    for (let i = 0; i < bodies.length; i++) bodies[i].meshAt(blend);
    return this.#meshes;
  }

  /** The latest step's meshes, in a form that later changes to the world leave alone. */
  freeze(): (blend: number) => readonly DeformingMesh[] | undefined {
    const [from, to, shown] = [0, 1, 1].map((blend) => this.at(blend)?.map(copyOf));
    return (blend) => {
      shown?.forEach((mesh, i) => {
        for (const key of ["positions", "normals"] as const) {
          const [a, b] = [from![i][key], to![i][key]];
          mesh[key].set(a.map((value, at) => value + (b[at] - value) * blend));
        }
        normalizeAll(mesh.normals);
      });
      return shown;
    };
  }

  #gather(bodies: readonly SoftBody[]): void {
    this.#bodies = bodies;
    const meshes = bodies.map((body) => {
      const [mesh, finish] = [body.meshAt(1), FINISHES.get(body)];
      return finish ? { ...mesh, description: dress(mesh.description, finish) } : mesh;
    });
    this.#meshes = meshes.length > 0 ? meshes : undefined;
  }
}

function copyOf({ description, positions, normals }: DeformingMesh): DeformingMesh {
  return { description, positions: positions.slice(), normals: normals.slice() };
}
