import { toLinear } from "../../math/srgb.ts";
import type { Appearance } from "../../clip/clip.ts";
import { itemShape, itemSurfaces } from "../../formats/meshes/item-surfaces.ts";
import type { Finish, LinearColor } from "../../geometry/surface.ts";
import { Drawing } from "../../schema/shape-drawing.ts";
import type { SwarmDrawing } from "../../schema/swarm-drawing.ts";
import type { Paint } from "./life.ts";

/** A node keeps one material, so each further colour makes nodes harder to use again. */
const MOST_COLORS = 12;
/** Paints that are nearer than this, in bytes, pass for one. */
const ALIKE = 20;

const distance = (a: Paint, b: Paint): number =>
  Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]);

/** For each paint, one of a few of them: each further one is that which is worst served so far. */
export function nearestOfFew(paints: readonly Paint[]): Paint[] {
  const chosen = paints.map(() => paints[paints.length >> 1]);
  const errors = paints.map((paint, i) => distance(paint, chosen[i]));
  for (let count = 1; count < MOST_COLORS; count++) {
    const worst = errors.reduce((most, error, i) => (error > errors[most] ? i : most), 0);
    if (!(errors[worst] > ALIKE)) break;
    paints.forEach((paint, i) => {
      const error = distance(paint, paints[worst]);
      if (error < errors[i]) [errors[i], chosen[i]] = [error, paints[worst]];
    });
  }
  return chosen;
}

function linear(byte: number): number {
  return toLinear(byte / 255);
}

/** An item of size 1 in that paint. What was additive glows. */
export function appearanceOf(drawing: SwarmDrawing, paint: Paint): Appearance {
  const { roughness = 1, metalness = 0 } = drawing.type === "shape" ? drawing : {};
  const name = `#${((1 << 24) | (paint[0] << 16) | (paint[1] << 8) | paint[2]).toString(16).slice(1)}`;
  const tint: LinearColor = [linear(paint[0]), linear(paint[1]), linear(paint[2])];
  const glows = drawing.type === "billboard" && drawing.blending === "additive";
  // Sorting what is nearly solid would cost a renderer more than it gives.
  const opacity = paint[3] > 255 - ALIKE ? 1 : paint[3] / 255;
  const shape = itemShape(drawing);
  const surfaces = itemSurfaces(shape).map((surface) => {
    const [red, green, blue] = surface.finish?.color ?? [1, 1, 1];
    const finish: Finish = {
      name,
      color: [red * tint[0], green * tint[1], blue * tint[2]],
      opacity,
      alphaMode: opacity < 1 ? "BLEND" : "OPAQUE",
      roughness,
      metalness,
      emission: glows ? tint : [0, 0, 0],
      doubleSided: surface.finish?.doubleSided ?? false,
      textures: surface.finish?.textures ?? {},
    };
    return { ...surface, finish };
  });
  return {
    shape: {
      type: "compound",
      children: [{ shape, position: [0, 0, 0], rotation: [0, 0, 0, 1] }],
      drawing: new Drawing(surfaces),
    },
    look: { color: name, roughness, metalness },
  };
}
