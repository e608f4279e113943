import {
  Box3,
  type BufferAttribute,
  Color,
  DynamicDrawUsage,
  type Material,
  Mesh,
  type Object3D,
  Sphere,
} from "three";
import type { DeformingMesh, MeshDescription } from "../../simulation/mesh.ts";
import { HIGHLIGHT, HIGHLIGHT_SHARE } from "./instances.ts";
import { Lease } from "./pool.ts";
import { geometryOf, type Wardrobe } from "./wardrobe.ts";

/** One deforming mesh, as it is drawn. */
export class Sheet {
  readonly description: MeshDescription;
  readonly mesh: Mesh;
  readonly #lease = new Lease();
  readonly #box = new Box3();
  readonly #sphere = new Sphere();
  readonly #color: Color | undefined;
  readonly #plainColor = new Color();

  constructor(source: DeformingMesh, wardrobe: Wardrobe) {
    const { name, moves, position, rotation, indices, uvs, colors } = source.description;
    this.description = source.description;
    // Copies, so that a later use of the simulation, as by a bake, does not change the picture.
    const positions = moves ? source.positions.slice() : source.positions;
    const normals = moves ? source.normals.slice() : source.normals;
    const geometry = this.#lease.own(geometryOf({ positions, normals, indices, uvs, colors }));
    geometry.boundingBox = this.#box;
    geometry.boundingSphere = this.#sphere;
    const material = wardrobe.twoSided(source.description, this.#lease);
    this.#color = (material as Material & { color?: Color }).color;
    if (this.#color) this.#plainColor.copy(this.#color);
    this.mesh = new Mesh(geometry, material);
    this.mesh.name = name;
    if (position) this.mesh.position.fromArray(position);
    if (rotation) this.mesh.quaternion.fromArray(rotation);
    this.mesh.updateMatrix();
    for (const key of moves ? ["position", "normal"] : []) {
      (geometry.attributes[key] as BufferAttribute).setUsage(DynamicDrawUsage);
    }
    this.#enclose(positions);
  }

  /** Takes the vertices of a mesh that has its description, and the parent's settings. */
  draw(source: DeformingMesh, parent: Object3D): void {
    const { mesh } = this;
    mesh.castShadow = parent.castShadow;
    mesh.receiveShadow = parent.receiveShadow;
    mesh.renderOrder = parent.renderOrder;
    mesh.layers.mask = parent.layers.mask;
    if (!source.description.moves) return;
    const { position, normal } = mesh.geometry.attributes;
    (position as BufferAttribute).set(source.positions).needsUpdate = true;
    (normal as BufferAttribute).set(source.normals).needsUpdate = true;
    this.#enclose(source.positions);
  }

  highlight(isOn: boolean): void {
    this.#color?.copy(this.#plainColor).lerp(HIGHLIGHT, isOn ? HIGHLIGHT_SHARE : 0);
  }

  expand(box: Box3): void {
    box.union(this.#box.clone().applyMatrix4(this.mesh.matrix));
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.#lease.end();
  }

  #enclose(positions: Float32Array): void {
    const { min, max } = this.#box.makeEmpty();
    for (let at = 0; at < positions.length; at += 3) {
      if (positions[at] < min.x) min.x = positions[at];
      if (positions[at] > max.x) max.x = positions[at];
      if (positions[at + 1] < min.y) min.y = positions[at + 1];
      if (positions[at + 1] > max.y) max.y = positions[at + 1];
      if (positions[at + 2] < min.z) min.z = positions[at + 2];
      if (positions[at + 2] > max.z) max.z = positions[at + 2];
    }
    this.#box.getBoundingSphere(this.#sphere);
  }
}
