// Each distinct shape of a snapshot, once.
import * as z from "zod/mini";
import type { Surface } from "../../geometry/surface.ts";
import * as schema from "../../schema/index.ts";
import { InputError, type Path, type Shape } from "../../schema/index.ts";
import { Drawing } from "../../schema/shape-drawing.ts";
import { SHAPE_LIMITS } from "../../schema/shape-limits.ts";
import { amount, anyVector, count, listOf, parseExactly } from "./format.ts";

export class ShapeWriter {
  readonly stored: unknown[] = [];
  readonly #indices = new Map<string, number>();

  indexOf(shape: Shape, key = schema.shapeKey(shape)): number {
    const known = this.#indices.get(key);
    if (known !== undefined) return known;
    const drawing = "drawing" in shape && shape.drawing;
    const children =
      shape.type === "compound" &&
      shape.children.map((child) => ({ ...child, shape: this.indexOf(child.shape) }));
    this.#indices.set(key, this.stored.length);
    this.stored.push({
      ...shape,
      ...(children && { children }),
      ...(drawing && { drawing: { surfaces: drawing.surfaces(), mass: drawing.mass } }),
    });
    return this.stored.length - 1;
  }
}

const drawing = z.lazy(() => {
  const floats = listOf(Float32Array);
  const texture = z.optional(
    z.strictObject({
      image: listOf(Uint8Array),
      mimeType: z.string(),
      wrap: z.optional(z.tuple([count, count])),
    }),
  );
  const finish = z.strictObject({
    name: z.string(),
    color: anyVector,
    opacity: z.number(),
    alphaMode: z.enum(["OPAQUE", "MASK", "BLEND"]),
    roughness: z.number(),
    metalness: z.number(),
    emission: anyVector,
    doubleSided: z.boolean(),
    textures: z.strictObject({ color: texture, metalRoughness: texture, emission: texture }),
  });
  const surface = z.strictObject({
    positions: floats,
    indices: listOf(Uint32Array),
    normals: z.optional(floats),
    uvs: z.optional(floats),
    colors: z.optional(floats),
    finish: z.optional(finish),
  });
  const mass = z.strictObject({
    volume: amount,
    center: anyVector,
    gyration: anyVector,
    principalAxes: schema.rotation,
  });
  return z.strictObject({ surfaces: z.array(surface), mass: z.optional(mass) });
});

function readDrawing(stored: unknown, path: Path): Drawing {
  const { mass } = parseExactly(drawing, stored, path);
  // As they were stored: the order of their keys is part of the shape's hash.
  return new Drawing((stored as { surfaces: Surface[] }).surfaces, mass);
}

const links = z.lazy(() =>
  z.looseObject({
    children: z.optional(
      z.array(z.looseObject({ shape: count })).check(z.maxLength(SHAPE_LIMITS.children)),
    ),
  }),
);

/** Gives the checked shape at an index. */
export function shapeReader(stored: readonly unknown[]): (index: number, path: Path) => Shape {
  const definitions: unknown[] = [];
  function find(index: number, path: Path): unknown {
    if (index < definitions.length) return definitions[index];
    throw new InputError(path, `there is no shape ${index} before it.`);
  }
  stored.forEach((entry, index) => {
    const { children, drawing, ...rest } = schema.parse(links, entry, ["shapes", index]);
    definitions.push({
      ...rest,
      ...(children && {
        children: children.map((child) => ({
          ...child,
          shape: find(child.shape, ["shapes", index, "children"]),
        })),
      }),
      ...(drawing !== undefined && { drawing: readDrawing(drawing, ["shapes", index, "drawing"]) }),
    });
  });
  return (index, path) => parseExactly(schema.shape, find(index, path), ["shapes", index]);
}
