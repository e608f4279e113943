import { ColorUtils } from "@gltf-transform/core";
import type { Finish } from "../../geometry/surface.ts";
import type { Look } from "../../schema/index.ts";

/** A look as a material. Vertex colours are multiplied by the material's, which is then white. */
export function finishOf({ roughness, metalness, ...look }: Look, hasColors: boolean): Finish {
  const color = hasColors ? "#ffffff" : look.color;
  const [red, green, blue] = ColorUtils.hexToFactor(Number.parseInt(color.slice(1), 16), [0, 0, 0]);
  return {
    name: color,
    color: [red, green, blue],
    opacity: 1,
    alphaMode: "OPAQUE",
    roughness,
    metalness,
    emission: [0, 0, 0],
    doubleSided: false,
    textures: {},
  };
}
