import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Matrix3,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  Vector3,
} from "three";
import { InputError, parse } from "../../schema/index.ts";
import type { MeshDescription } from "../../simulation/mesh.ts";
import { addLowered } from "../../soft/add-soft-body.ts";
import { plainSoftBody, type SoftBodyDefinition } from "../../soft/format.ts";
import { lower } from "../../soft/kinds.ts";
import type { SoftBody } from "../../world/soft/soft-body.ts";
import type { World } from "../../world/world.ts";
import { carryAttribute, carryGroups } from "./carry-over.ts";
import { RigidPose } from "./link.ts";
import { isInstanced, labelOf } from "./shape-of.ts";
import { cornersOf } from "./surface.ts";

const TYPES = ["cloth", "balloon", "jelly"] as const;
const FROM_MESH = ["position", "rotation", "mesh", "shape", "size", "segments", "plane"] as const;
/** The body gives the first two. Tangents would go stale, and three.js can do without them. */
const NOT_KEPT = ["position", "normal", "tangent"];

type WithoutGeometry<Kind> = Kind extends { type: (typeof TYPES)[number] }
  ? Omit<Kind, (typeof FROM_MESH)[number]>
  : never;

/** The keys of a soft body, but for its shape and its pose, which are the mesh's. */
export type SoftMeshOptions = WithoutGeometry<SoftBodyDefinition>;

export const isSoft = (options: { type?: unknown }): options is SoftMeshOptions =>
  TYPES.some((type) => type === options.type);

const [fromWorld, forNormals] = [new Matrix4(), new Matrix3()];

function checkMesh(object: Object3D, options: SoftMeshOptions): Mesh {
  const given = FROM_MESH.find((key) => key in options);
  if (given)
    throw new InputError([given], "a soft body takes its shape and its pose from its mesh.");
  const mesh = object as Mesh;
  if (!mesh.isMesh || isInstanced(mesh) || (mesh as SkinnedMesh).isSkinnedMesh) {
    const reason = `${labelOf(object)} cannot be ${options.type}: it must be one Mesh, neither instanced nor skinned.`;
    throw new InputError(["object"], reason);
  }
  mesh.updateWorldMatrix(true, false);
  if (Math.abs(mesh.matrixWorld.determinant()) > 0) return mesh;
  throw new InputError([], `${labelOf(mesh)} has a scale of zero, or a pose that is not a number.`);
}

function turnedOver(indices: ArrayLike<number>): Uint32Array {
  return Uint32Array.from(indices, (_, at) => indices[at + 2 - 2 * (at % 3)]);
}

/** A soft body, and the mesh that it is made of and drawn as. The mesh has a geometry of ours meanwhile. */
export class SoftLink {
  readonly body: SoftBody;
  readonly #mesh: Mesh;
  readonly #original: BufferGeometry;
  readonly #isMirrored: boolean;
  readonly #halved: Uint32Array | undefined;
  readonly #groups: BufferGeometry["groups"];
  #shown: MeshDescription | undefined;

  constructor(world: World, object: Object3D, options: SoftMeshOptions) {
    const mesh = checkMesh(object, options);
    const pose = new RigidPose().setFrom(mesh.matrixWorld);
    const stretch = pose.toMatrix(new Matrix4()).invert().multiply(mesh.matrixWorld);
    const positions = new Float64Array(3 * (mesh.geometry.attributes.position?.count ?? 0));
    const vertex = new Vector3();
    for (let i = 0; 3 * i < positions.length; i++) {
      mesh
        .getVertexPosition(i, vertex)
        .applyMatrix4(stretch)
        .toArray(positions, 3 * i);
    }
    const corners = cornersOf(mesh);
    this.#mesh = mesh;
    this.#original = mesh.geometry;
    this.#isMirrored = stretch.determinant() < 0;
    const settings = parse(plainSoftBody, {
      ...options,
      mesh: { positions, indices: this.#isMirrored ? turnedOver(corners) : corners },
      position: pose.position.toArray(),
      rotation: pose.rotation.toArray(),
    });
    const lowered = lower(settings);
    this.#halved = lowered.halved;
    // A tear keeps the order of the triangles, so the groups last.
    this.#groups = carryGroups(mesh, lowered.model.shown.indices, lowered.halved);
    this.body = addLowered(world, settings, lowered);
    this.draw();
  }

  /** Gives the mesh the body's vertices, in the mesh's own axes. */
  draw(): void {
    if (this.body.removed) return;
    const { description, positions, normals } = this.body.mesh;
    if (description !== this.#shown) this.#recut(description, positions.length);
    const mesh = this.#mesh;
    const { position, normal } = mesh.geometry.attributes as Record<string, BufferAttribute>;
    mesh.updateWorldMatrix(true, false);
    fromWorld.copy(mesh.matrixWorld).invert();
    position.set(positions).applyMatrix4(fromWorld).needsUpdate = true;
    normal.set(normals).applyNormalMatrix(forNormals.getNormalMatrix(fromWorld)).needsUpdate = true;
    // three.js works them out again when it needs them.
    mesh.geometry.boundingBox = mesh.geometry.boundingSphere = null;
  }

  /** Gives the mesh its own geometry back. */
  end(): void {
    this.#swap(this.#original);
  }

  #recut(description: MeshDescription, length: number): void {
    const { indices, origins } = description;
    const geometry = new BufferGeometry();
    geometry.setIndex(new BufferAttribute(this.#isMirrored ? turnedOver(indices) : indices, 1));
    for (const key of ["position", "normal"]) {
      const moving = new BufferAttribute(new Float32Array(length), 3).setUsage(DynamicDrawUsage);
      geometry.setAttribute(key, moving);
    }
    for (const [key, attribute] of Object.entries(this.#original.attributes)) {
      if (!NOT_KEPT.includes(key))
        geometry.setAttribute(key, carryAttribute(attribute, this.#halved, origins));
    }
    geometry.groups = this.#groups;
    this.#swap(geometry);
    this.#shown = description;
  }

  #swap(geometry: BufferGeometry): void {
    if (this.#mesh.geometry !== this.#original) this.#mesh.geometry.dispose();
    this.#mesh.geometry = geometry;
  }
}
