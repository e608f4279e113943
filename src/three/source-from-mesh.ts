import { type Mesh, type SkinnedMesh, Vector3 } from "three";
import type { ParticleSource } from "../particles/hooks.ts";
import { MovingSurface, unplaced } from "../particles/sources/moving-surface.ts";
import { type Patchwork, patchworkOf } from "../particles/sources/patchwork.ts";
import { InputError } from "../schema/index.ts";
import { mustBe } from "../schema/wording.ts";

/** What `sourceFromMesh()` takes. */
export interface SourceFromMeshOptions {
  /**
   * Poses the mesh for a time in seconds, before each reading. Without it the mesh is read as it
   * stands, and its velocity is right only if it moves once for each step.
   */
  pose?: (time: number) => void;
}

/** With `isMirrored`, each triangle is turned over, so that it still faces out. */
function indicesOf({ geometry }: Mesh, isMirrored: boolean): Uint32Array {
  const { index, attributes } = geometry;
  const count = (index ?? attributes.position).count;
  const indices = Uint32Array.from({ length: count - (count % 3) }, (_, i) => index?.getX(i) ?? i);
  return isMirrored ? indices.reverse() : indices;
}

/**
 * Births on a three.js mesh, in world space, with its skinning and morph targets.
 *
 * @example
 * const emitter = sourceFromMesh(skinnedMesh, { pose: (time) => mixer.setTime(time) });
 * new ParticleSystem({ preset: "spray", emitter });
 */
export function sourceFromMesh(mesh: Mesh, { pose }: SourceFromMeshOptions = {}): ParticleSource {
  if (!mesh?.isMesh) throw new InputError(["mesh"], mustBe("a Mesh or a SkinnedMesh", mesh));
  if (!(mesh.geometry.attributes.position?.count >= 3)) {
    throw new InputError(["mesh"], "its geometry has no triangles.");
  }
  if (pose !== undefined && typeof pose !== "function") {
    throw new InputError(["pose"], mustBe("a function of the time", pose));
  }
  const vertex = new Vector3();
  let last: { patchwork: Patchwork; geometry: Mesh["geometry"]; isMirrored: boolean } | undefined;
  return new MovingSurface((time) => {
    pose?.(time);
    for (const bone of (mesh as SkinnedMesh).skeleton?.bones ?? []) {
      bone.updateWorldMatrix(true, false);
    }
    mesh.updateWorldMatrix(true, false);
    // Only this renews a skinned mesh's inverse bind matrix.
    mesh.updateMatrixWorld();
    const { geometry, matrixWorld } = mesh;
    const positions = new Float32Array(3 * geometry.attributes.position.count);
    for (let i = 0; 3 * i < positions.length; i++) {
      mesh
        .getVertexPosition(i, vertex)
        .applyMatrix4(matrixWorld)
        .toArray(positions, 3 * i);
    }
    const isMirrored = matrixWorld.determinant() < 0;
    const indices =
      last?.geometry === geometry && last.isMirrored === isMirrored
        ? last.patchwork.indices
        : indicesOf(mesh, isMirrored);
    last = { patchwork: patchworkOf(positions, indices), geometry, isMirrored };
    return unplaced(last.patchwork);
  });
}
