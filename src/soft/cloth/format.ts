import * as z from "zod/mini";
import { Refusal } from "../../schema/field.ts";
import { optional, required } from "../../schema/help.ts";
import { numberIn } from "../../schema/index.ts";
import type { Notation } from "../../schema/notation.ts";
import { tupleIn } from "../../schema/numbers.ts";
import { softKeys } from "../keys.ts";
import { SOFT_LIMITS } from "../limits.ts";
import { softMesh } from "../mesh/format.ts";
import { fabricKeys, findFabricFault } from "./fabrics.ts";

export function clothFormat<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  return z.strictObject({
    type: required(z.literal("cloth"), "A sheet of cloth: a rectangle, or any triangle mesh."),
    size: optional(
      tupleIn<[number, number]>(["width", "height"], { min: 1e-3, max: 1e4, unit: "m" }),
      "Of a rectangle, in metres. Default: [1, 1].",
    ),
    segments: optional(
      tupleIn<[number, number]>(["across", "down"], {
        min: 1,
        max: SOFT_LIMITS.triangles / 2,
        whole: true,
      }),
      "How many cells a rectangle has. Default: square ones, 32 along its longer side.",
    ),
    plane: optional(
      z.enum(["xy", "xz"]),
      'A rectangle stands facing +Z, or with "xz" lies facing up, its top at -Z. Default: "xy".',
    ),
    mesh: optional(softMesh, "Triangles in its own axes, in place of a rectangle."),
    ...fabricKeys,
    tethers: optional(
      z.boolean(),
      "Whether each vertex is kept within reach of its pins, against sagging. Default: unless it is rubber, can tear or has its own stretch.",
    ),
    tear: optional(
      numberIn({ min: 0.01, max: 100 }),
      "The strain at which it rips: 0.3 is 30% longer. Default: it never does.",
    ),
    ...softKeys(notation),
  });
}

export type ClothSettings = z.output<ReturnType<typeof clothFormat<number, ArrayLike<number>>>>;

export function findClothFault(cloth: ClothSettings): Refusal | undefined {
  const gridKey = (["size", "segments", "plane"] as const).find((key) => cloth[key]);
  if (cloth.mesh && gridKey) {
    return new Refusal(`belongs to a rectangle: give "${gridKey}" or "mesh", not both.`, [gridKey]);
  }
  const triangles = cloth.segments ? 2 * cloth.segments[0] * cloth.segments[1] : 0;
  if (triangles > SOFT_LIMITS.triangles) {
    const reason = `makes ${triangles} triangles; the limit is ${SOFT_LIMITS.triangles}.`;
    return new Refusal(reason, ["segments"]);
  }
  return findFabricFault(cloth);
}
