import {
  Bone,
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  Matrix4,
  Quaternion,
  Skeleton,
  SkinnedMesh,
  Vector3,
  type Material,
} from "three";
import type { Skin } from "../../../src/clip/take.ts";
import type { Rig } from "../work/motion.ts";
import { sample } from "./sample.ts";

/** Enough to frame a mesh by. */
const MEASURED_VERTICES = 1000;

export function geometryOf({ positions, indices, nodes, weights }: Skin): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("skinIndex", new BufferAttribute(new Float32Array(nodes), 4))
    .setAttribute("skinWeight", new BufferAttribute(weights, 4))
    .setIndex(new BufferAttribute(indices, 1));
  geometry.computeVertexNormals();
  geometry.computeBoundingSphere();
  return geometry;
}

/** The file's own mesh. */
export class SkinnedFigure extends Group {
  readonly #rig: Rig;
  readonly #mesh: SkinnedMesh;

  constructor(rig: Rig, geometry: BufferGeometry, material: Material) {
    super();
    this.#rig = rig;
    const bones = rig.nodes.map(() => new Bone());
    rig.nodes.forEach(({ parent, rest }, i) => {
      bones[i].position.fromArray(rest.position);
      bones[i].quaternion.set(...rest.rotation);
      bones[i].scale.fromArray(rest.scale);
      (parent === undefined ? this : bones[parent]).add(bones[i]);
    });
    this.updateMatrixWorld(true);
    const mesh = (this.#mesh = new SkinnedMesh(geometry, material));
    mesh.bind(new Skeleton(bones), new Matrix4());
    mesh.castShadow = true;
    mesh.frustumCulled = false;
    // For sorting, three.js would otherwise skin every vertex to find it.
    mesh.boundingSphere = geometry.boundingSphere!;
    this.add(mesh);
    this.quaternion.set(...rig.space.rotation);
    this.scale.setScalar(rig.space.scale);
  }

  pose(frame: number): void {
    const next = new Quaternion();
    this.#rig.nodes.forEach(({ keys: { position, rotation, scale } }, i) => {
      const bone = this.#mesh.skeleton.bones[i];
      if (position) sample(position, frame, bone.position);
      if (scale) sample(scale, frame, bone.scale);
      if (!rotation) return;
      next.fromArray(rotation, 4 * Math.ceil(frame));
      bone.quaternion.fromArray(rotation, 4 * Math.floor(frame)).slerp(next, frame % 1);
    });
  }

  /** In the world, as it is posed. */
  bounds(): Box3 {
    const [mesh, box, vertex] = [this.#mesh, new Box3(), new Vector3()];
    const { count } = mesh.geometry.attributes.position;
    this.parent?.updateMatrixWorld(true);
    for (let i = 0; i < count; i += Math.ceil(count / MEASURED_VERTICES)) {
      box.expandByPoint(mesh.localToWorld(mesh.getVertexPosition(i, vertex)));
    }
    return box;
  }

  dispose(): void {
    this.#mesh.skeleton.dispose();
  }
}
