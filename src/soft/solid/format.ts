import * as z from "zod/mini";
import { Refusal } from "../../schema/field.ts";
import { optional } from "../../schema/help.ts";
import { mass, numberIn } from "../../schema/index.ts";
import { solidShapes } from "../../schema/shape.ts";
import { type MeshData, softMesh } from "../mesh/format.ts";

const solidShape = z.discriminatedUnion("type", solidShapes);

export type SolidShape = z.output<typeof solidShape>;

/** What balloons and jelly share. */
export const solidKeys = {
  shape: optional(solidShape, "A sphere, box, capsule, cylinder, cone or hull, as a body's."),
  mesh: optional(softMesh, "A closed surface in its own axes, in place of a shape."),
  mass: optional(mass, "Of all of it, in kilograms, in place of a density."),
};

export const youngsModulus = numberIn({ min: 1, max: 1e13, unit: "Pa" });

export interface SolidSettings {
  readonly shape?: SolidShape | undefined;
  readonly mesh?: MeshData | undefined;
  readonly mass?: number | undefined;
  readonly density?: number | undefined;
}

export function findSolidFault(solid: SolidSettings): Refusal | undefined {
  if (solid.shape && solid.mesh) return new Refusal('give "shape" or "mesh", not both.', ["mesh"]);
  if (solid.shape || solid.mesh) return findMassFault(solid);
  const reason =
    'is missing. Give a shape, such as { "type": "sphere", "radius": 0.2 }, or a "mesh".';
  return new Refusal(reason, ["shape"]);
}

export function findMassFault({ mass, density }: SolidSettings): Refusal | undefined {
  if (mass === undefined || density === undefined) return undefined;
  return new Refusal('give "mass" or "density", not both.', ["mass"]);
}
