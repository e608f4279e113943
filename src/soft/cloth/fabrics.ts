import * as z from "zod/mini";
import { Refusal } from "../../schema/field.ts";
import { optional } from "../../schema/help.ts";
import { type Look, mass, numberIn } from "../../schema/index.ts";

export interface Fabric {
  /** In kg/m². */
  readonly density: number;
  /** Tension per unit of width and of strain, along the threads, in N/m. */
  readonly stretch: number;
  /** The same across them, per radian, in N/m. */
  readonly shear: number;
  /** Moment per unit of width and of curvature, in N·m. */
  readonly bend: number;
  readonly friction: number;
  readonly look: Look;
}

const dyed = (color: string, roughness: number): Look => ({ color, roughness, metalness: 0 });

/**
 * Typical of a scarf, a shirt, jeans, a jacket and 0.5 mm latex. Samples vary several times over.
 * The bending lengths, (bend / weight)^(1/3), are 12, 19, 29, 40 and 15 mm.
 */
// prettier-ignore
export const FABRICS = {
  silk:    { density: 0.05, stretch: 2000,  shear: 10,   bend: 8e-7,   friction: 0.25, look: dyed("#c2416b", 0.35) },
  cotton:  { density: 0.15, stretch: 5000,  shear: 50,   bend: 1e-5,   friction: 0.5,  look: dyed("#e4ddcf", 0.9) },
  denim:   { density: 0.42, stretch: 12000, shear: 250,  bend: 1e-4,   friction: 0.6,  look: dyed("#35507a", 0.95) },
  leather: { density: 0.8,  stretch: 20000, shear: 6000, bend: 5e-4,   friction: 0.7,  look: dyed("#6b4226", 0.55) },
  rubber:  { density: 0.48, stretch: 600,   shear: 200,  bend: 1.7e-5, friction: 1,    look: dyed("#c8362f", 0.6) },
} as const satisfies Record<string, Fabric>;

export type FabricName = keyof typeof FABRICS;

const stiffness = numberIn({ min: 1e-6, max: 1e12, unit: "N/m" });

export const fabricKeys = {
  material: optional(
    z.enum(Object.keys(FABRICS) as FabricName[]),
    "Gives density, stretch, shear, bend, friction and look.",
  ),
  density: optional(
    numberIn({ min: 1e-4, max: 1e5, unit: "kg/m²" }),
    "In kg/m². Default: the material's.",
  ),
  mass: optional(mass, "Of all of it, in kilograms, in place of a density."),
  stretch: optional(
    stiffness,
    "In N/m: a strip 1 m wide stretches by 1% under a hundredth of this. Default: the material's.",
  ),
  shear: optional(
    stiffness,
    "In N/m for each radian that its threads skew. Default: the material's.",
  ),
  bend: optional(
    numberIn({ min: 0, max: 1e12, unit: "N·m" }),
    "Bending rigidity, in N·m. Default: the material's.",
  ),
};

export type FabricKeys = z.output<z.ZodMiniObject<typeof fabricKeys>>;

export function findFabricFault(keys: FabricKeys): Refusal | undefined {
  if (keys.mass === undefined || keys.density === undefined) return undefined;
  return new Refusal('give "mass" or "density", not both: each decides the other.', ["mass"]);
}

/** The material, with whatever is given in place of its values, for a sheet of `area` m². */
export function fabricOf(keys: FabricKeys, usual: FabricName, area: number): Fabric {
  const base = FABRICS[keys.material ?? usual];
  return {
    ...base,
    density: keys.mass === undefined ? (keys.density ?? base.density) : keys.mass / area,
    stretch: keys.stretch ?? base.stretch,
    shear: keys.shear ?? base.shear,
    bend: keys.bend ?? base.bend,
  };
}
