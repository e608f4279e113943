import { didYouMean, InputError, quote, type Path } from "../schema/index.ts";
import {
  DEFAULT_MATERIAL,
  MATERIALS,
  overrideMaterial,
  type Material,
} from "../schema/material.ts";
import { listChoices } from "../schema/wording.ts";
import type { SceneSettings } from "./format/scene.ts";

/** The built-in materials and a scene's own. */
export class MaterialLibrary {
  readonly #byName = new Map<string, Material>(Object.entries(MATERIALS));

  constructor(own: SceneSettings["materials"]) {
    for (const [name, keys] of Object.entries(own)) {
      // One that takes a built-in name adjusts that material.
      const base = keys.base ? MATERIALS[keys.base] : (this.#byName.get(name) ?? DEFAULT_MATERIAL);
      this.#byName.set(name, overrideMaterial(base, keys));
    }
  }

  find(name: string | undefined, path: Path): Material {
    if (name === undefined) return DEFAULT_MATERIAL;
    const material = this.#byName.get(name);
    if (material) return material;
    const help =
      didYouMean(name, this.#byName.keys()) ||
      ` Define it under "materials", or use ${listChoices(Object.keys(MATERIALS))}.`;
    throw new InputError(path, `no material is named ${quote(name)}.${help}`);
  }
}
