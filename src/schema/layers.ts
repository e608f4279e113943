import * as z from "zod/mini";
import { InputError, type Path } from "./input-error.ts";
import { MAX_LAYERS } from "./limits.ts";
import { name } from "./name.ts";

export const DEFAULT_LAYER = "default";

export const layer = name;
export const layers = z.readonly(z.array(layer));

export const TOO_MANY_LAYERS = `a world may have at most ${MAX_LAYERS} layers, "${DEFAULT_LAYER}" among them.`;

/** Refuses the first layer that is one too many for a world. */
export class LayerCount {
  readonly #seen = new Set([DEFAULT_LAYER]);

  addBody(
    body: { layer?: string | undefined; ignore?: readonly string[] | undefined },
    path: Path,
  ): void {
    this.#add(body.layer ?? DEFAULT_LAYER, [...path, "layer"]);
    this.addAll(body.ignore, [...path, "ignore"]);
  }

  addAll(names: readonly string[] | undefined, path: Path): void {
    names?.forEach((name, index) => this.#add(name, [...path, index]));
  }

  #add(name: string, path: Path): void {
    if (this.#seen.add(name).size > MAX_LAYERS) throw new InputError(path, TOO_MANY_LAYERS);
  }
}
