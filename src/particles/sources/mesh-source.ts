import { InputError, type Numbers, parse } from "../../schema/index.ts";
import { mesh as meshShape } from "../../schema/shape-lists.ts";
import { mustBe } from "../../schema/wording.ts";
import type { ParticleSource } from "../hooks.ts";
import { MovingSurface, stillSurface, unplaced } from "./moving-surface.ts";
import { type Patchwork, patchworkOf } from "./patchwork.ts";

/** Triangles that `meshSource()` gives birth on. */
export interface SourceMesh {
  /** A flat list of x, y, z. */
  readonly positions: Numbers;
  /** Three vertices a triangle, anticlockwise seen from the side that particles leave. */
  readonly indices: Numbers;
  /** Three numbers a vertex. Default: each triangle's own. */
  readonly normals?: Numbers | undefined;
}

/** Checks and copies. The triangles of `last` are taken over if they are the same. */
function readMesh(mesh: SourceMesh, last?: Patchwork): Patchwork {
  if (typeof mesh !== "object" || mesh === null) {
    throw new InputError([], mustBe("{ positions, indices }, or a function that gives them", mesh));
  }
  const known = last?.positions.length === mesh.positions?.length && isSame(last, mesh.indices);
  const { positions, indices } = known
    ? { positions: Float64Array.from(mesh.positions), indices: last!.indices }
    : parse(meshShape, { type: "mesh", positions: mesh.positions, indices: mesh.indices });
  const normals = mesh.normals && Float32Array.from(mesh.normals);
  if (normals && !(normals.length === positions.length && normals.every(Number.isFinite))) {
    throw new InputError(["normals"], `must be ${positions.length} numbers, three a vertex.`);
  }
  const patchwork = patchworkOf(Float64Array.from(positions), indices, normals);
  if (Number.isFinite(patchwork.areas.at(-1))) return patchwork;
  throw new InputError(["positions"], "must all be finite numbers.");
}

function isSame(last: Patchwork | undefined, indices: Numbers): boolean {
  if (!last || last.indices.length !== indices?.length) return false;
  for (let i = 0; i < indices.length; i++) if (last.indices[i] !== indices[i]) return false;
  return true;
}

/**
 * Births on triangles, uniformly by area. For a mesh that deforms, give a function of the time in
 * seconds: it is called once a step, and may reuse its arrays.
 *
 * @example
 * new ParticleSystem({ emitter: meshSource({ positions, indices }), speed: 1 });
 */
export function meshSource(mesh: SourceMesh | ((time: number) => SourceMesh)): ParticleSource {
  if (typeof mesh !== "function") return stillSurface(readMesh(mesh));
  let last: Patchwork | undefined;
  return new MovingSurface((time) => unplaced((last = readMesh(mesh(time), last))));
}
