import * as z from "zod/mini";
import { defaulted, optional } from "../schema/help.ts";
import {
  damping,
  DEFAULT_LAYER,
  friction,
  gravityScale,
  layer,
  layers,
  look,
  name,
  numberIn,
  position,
  velocity,
} from "../schema/index.ts";
import type { Notation } from "../schema/notation.ts";
import { softPin } from "../schema/soft-pins.ts";
import { airKeys } from "./air.ts";

/** What every kind of soft body takes. */
export function softKeys<Angle, Rotation>({ rotation }: Notation<Angle, Rotation>) {
  return {
    name: optional(name, "Unique among bodies and soft bodies. Default: generated."),
    position: defaulted(position, [0, 0, 0], "Of its own origin, in metres."),
    rotation: defaulted(rotation, [0, 0, 0, 1], "About its own origin."),
    velocity: defaulted(velocity, [0, 0, 0], "In m/s, in the world's axes."),
    pins: defaulted(z.readonly(z.array(softPin)), [], "What holds it, and where."),
    friction: optional(
      friction,
      "Coulomb's coefficient. A pair uses the geometric mean. Default: the material's.",
    ),
    thickness: optional(
      numberIn({ min: 1e-5, max: 10, unit: "m" }),
      "As it collides, in metres: its middle stays half of this from what it touches. Default: by its size.",
    ),
    selfCollision: optional(
      z.boolean(),
      "Whether it collides with itself. By default only cloth does.",
    ),
    damping: optional(
      damping,
      "How fast its shaking dies away, per second. It does not slow a fall. Default: the material's.",
    ),
    gravityScale: defaulted(gravityScale, 1, "The share of gravity that acts on it."),
    ...airKeys,
    look: optional(look, "How it is drawn. Keys left out come from the material."),
    layer: defaulted(layer, DEFAULT_LAYER, "The collision layer that it is on."),
    ignore: defaulted(layers, [], "Layers that it passes through."),
  };
}
