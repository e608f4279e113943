import { quat, type ReadonlyVec3, vec3 } from "../../math/index.ts";
import type { Wiggle } from "../../noise/wiggle.ts";
import type { DeformingMesh } from "../../simulation/mesh.ts";

/** A copy of a mesh that wiggles as a whole. A mesh's own axes are fixed, so its vertices move. */
export class WiggledMesh {
  readonly mesh: DeformingMesh;
  readonly #steady: DeformingMesh;
  readonly #wiggle: Wiggle;

  constructor(steady: DeformingMesh, wiggle: Wiggle) {
    this.#steady = steady;
    this.#wiggle = wiggle;
    this.mesh = {
      description: { ...steady.description, moves: true },
      positions: steady.positions.slice(),
      normals: steady.normals.slice(),
    };
  }

  update(time: number): void {
    const { description, positions, normals } = this.#steady;
    const { position, rotation } = this.#wiggle.at(time);
    const shift = quat.rotate(quat.conjugate(description.rotation ?? quat.IDENTITY), position);
    const axes = [vec3.X, vec3.Y, vec3.Z].map((axis) => quat.rotate(rotation, axis));
    place(positions, axes, shift, this.mesh.positions);
    place(normals, axes, vec3.ZERO, this.mesh.normals);
  }
}

function place(
  from: Float32Array,
  [x, y, z]: readonly ReadonlyVec3[],
  shift: ReadonlyVec3,
  to: Float32Array,
): void {
  for (let at = 0; at < from.length; at += 3) {
    for (let i = 0; i < 3; i++) {
      to[at + i] = shift[i] + from[at] * x[i] + from[at + 1] * y[i] + from[at + 2] * z[i];
    }
  }
}
