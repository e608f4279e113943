import type { Box3, Intersection, Object3D, Vector3 } from "three";
import { type DeformingMesh, NO_MESHES } from "../../simulation/mesh.ts";
import { Sheet } from "./sheet.ts";
import type { Wardrobe } from "./wardrobe.ts";

/** Draws a frame's deforming meshes. */
export class Sheets {
  readonly #parent: Object3D;
  readonly #wardrobe: Wardrobe;
  readonly #hidden = new Set<string>();
  #highlighted: string | undefined;
  #meshes = NO_MESHES;
  #sheets: readonly Sheet[] = [];

  constructor(parent: Object3D, wardrobe: Wardrobe) {
    this.#parent = parent;
    this.#wardrobe = wardrobe;
  }

  draw(meshes = NO_MESHES): void {
    if (meshes !== this.#meshes) this.#recast(meshes);
    for (let i = 0; i < meshes.length; i++) this.#sheets[i].draw(meshes[i], this.#parent);
  }

  nameOf({ object }: Intersection): string | undefined {
    return this.#sheets.find(({ mesh }) => mesh === object)?.description.name;
  }

  /** The middle of the box round a soft body, if one has that name. */
  middleOf(name: string): Vector3 | undefined {
    for (let i = 0; i < this.#sheets.length; i++) {
      const { description, mesh } = this.#sheets[i];
      if (description.softType && description.name === name)
        return mesh.geometry.boundingSphere!.center;
    }
    return undefined;
  }

  setHidden(name: string, isHidden: boolean): void {
    if (isHidden) this.#hidden.add(name);
    else this.#hidden.delete(name);
    this.#dress();
  }

  highlight(name: string | undefined): void {
    this.#highlighted = name;
    this.#dress();
  }

  expand(box: Box3, movingOnly: boolean): void {
    for (const sheet of this.#sheets) {
      if (sheet.mesh.parent && (sheet.description.moves || !movingOnly)) sheet.expand(box);
    }
  }

  dispose(): void {
    this.#recast(NO_MESHES);
  }

  #recast(meshes: readonly DeformingMesh[]): void {
    const before = new Map(this.#sheets.map((sheet) => [sheet.description, sheet]));
    // A new sheet may take over an old one's material, and reads its plain colour from it.
    for (const sheet of this.#sheets) sheet.highlight(false);
    this.#sheets = meshes.map(
      (mesh) => before.get(mesh.description) ?? new Sheet(mesh, this.#wardrobe),
    );
    this.#meshes = meshes;
    for (const mesh of meshes) before.delete(mesh.description);
    for (const sheet of before.values()) sheet.dispose();
    this.#dress();
  }

  /** A hidden one leaves its parent, since three.js's rays hit invisible things. */
  #dress(): void {
    for (const sheet of this.#sheets) {
      const { name } = sheet.description;
      sheet.highlight(name === this.#highlighted);
      if (this.#hidden.has(name)) sheet.mesh.removeFromParent();
      else if (!sheet.mesh.parent) this.#parent.add(sheet.mesh);
    }
  }
}
