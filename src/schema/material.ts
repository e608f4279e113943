import type * as z from "zod/mini";
import { optional } from "./help.ts";
import { look, type Look } from "./look.ts";
import { density, friction, restitution } from "./numbers.ts";

export interface Material {
  readonly density: number;
  readonly friction: number;
  readonly restitution: number;
  readonly look: Look;
}

export const DEFAULT_MATERIAL: Material = {
  density: 1000,
  friction: 0.5,
  restitution: 0,
  look: { color: "#b8bcc4", roughness: 0.6, metalness: 0 },
};

const metal = (color: string, roughness: number): Look => ({ color, roughness, metalness: 1 });
const plain = (color: string, roughness: number): Look => ({ color, roughness, metalness: 0 });

/** Typical values for dry surfaces. Real samples vary widely, friction and restitution most. */
export const MATERIALS = {
  aluminum: { density: 2700, friction: 0.5, restitution: 0.25, look: metal("#d6d9dc", 0.4) },
  brick: { density: 1900, friction: 0.7, restitution: 0.05, look: plain("#a5492f", 0.9) },
  concrete: { density: 2400, friction: 0.8, restitution: 0.05, look: plain("#9a9a96", 0.95) },
  cork: { density: 240, friction: 0.6, restitution: 0.3, look: plain("#c9a071", 0.95) },
  foam: { density: 30, friction: 0.7, restitution: 0.1, look: plain("#f2e6a7", 1) },
  glass: { density: 2500, friction: 0.4, restitution: 0.6, look: plain("#bfe3de", 0.05) },
  gold: { density: 19300, friction: 0.5, restitution: 0.1, look: metal("#ffd064", 0.25) },
  ice: { density: 917, friction: 0.02, restitution: 0.05, look: plain("#cfeaf7", 0.1) },
  plastic: { density: 1100, friction: 0.35, restitution: 0.3, look: plain("#e9e9e4", 0.35) },
  rubber: { density: 1100, friction: 1, restitution: 0.8, look: plain("#c8362f", 0.85) },
  steel: { density: 7850, friction: 0.45, restitution: 0.3, look: metal("#aeb4bb", 0.3) },
  stone: { density: 2650, friction: 0.65, restitution: 0.1, look: plain("#7f7d78", 0.85) },
  wood: { density: 650, friction: 0.45, restitution: 0.15, look: plain("#b98750", 0.7) },
} as const satisfies Record<string, Material>;

export type MaterialName = keyof typeof MATERIALS;

export const MATERIAL_NAMES = Object.keys(MATERIALS) as MaterialName[];

/** The keys that a material fills in, and that a body may give itself. */
export const materialKeys = {
  density: optional(density, "In kg/m³. Default: the material's, or 1000."),
  friction: optional(
    friction,
    "Coulomb's coefficient. A pair uses the geometric mean. Default: the material's, or 0.5.",
  ),
  restitution: optional(
    restitution,
    "The share of speed that a bounce keeps. A pair uses the larger. Default: the material's, or 0.",
  ),
  look: optional(look, "How it is drawn. Keys left out come from the material."),
};

export type MaterialOverrides = z.output<z.ZodMiniObject<typeof materialKeys>>;

/** `base`, with whatever `own` gives in place of its values. */
export function overrideMaterial(base: Material, own: MaterialOverrides): Material {
  const squash = own.look?.squash ?? base.look.squash;
  return {
    density: own.density ?? base.density,
    friction: own.friction ?? base.friction,
    restitution: own.restitution ?? base.restitution,
    look: {
      color: own.look?.color ?? base.look.color,
      roughness: own.look?.roughness ?? base.look.roughness,
      metalness: own.look?.metalness ?? base.look.metalness,
      ...(squash && { squash }),
    },
  };
}
