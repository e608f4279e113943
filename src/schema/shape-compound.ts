import * as z from "zod/mini";
import type { Quat, Vec3 } from "../math/index.ts";
import { Refusal } from "./field.ts";
import { defaulted, required } from "./help.ts";
import type { Path } from "./input-error.ts";
import { isList, type Numbers, vectorIn } from "./numbers.ts";
import { type Drawing, drawing } from "./shape-drawing.ts";
import { COORDINATE, SHAPE_LIMITS } from "./shape-limits.ts";

export interface Compound<Part> {
  type: "compound";
  children: { shape: Part; position: Vec3; rotation: Quat }[];
  drawing?: Drawing | undefined;
}

export interface CompoundDefinition<Part, Rotation = Numbers> {
  type: "compound";
  children: readonly { shape: Part; position?: Numbers; rotation?: Rotation }[];
  drawing?: Drawing | undefined;
}

/** The schema of a compound. Scenes have their own, with more kinds of shape and rotation. */
export function compoundOf(part: () => z.ZodMiniType, rotation: z.ZodMiniType<Readonly<Quat>>) {
  const child = z.strictObject({
    shape: z.lazy(part),
    position: defaulted(vectorIn(COORDINATE), [0, 0, 0], "Within the compound, in metres."),
    rotation: defaulted(rotation, [0, 0, 0, 1], "Within the compound."),
  });
  return z.strictObject({
    type: required(z.literal("compound"), "Several shapes that move as one."),
    children: required(z.array(child).check(z.minLength(1)), "Its parts: any shapes but planes."),
    drawing,
  });
}

type Unchecked = Partial<Record<string, unknown>> | null | undefined;

/** Looks over unchecked input for a compound that is too deep or too large to be checked at all. */
export function findCompoundFault(input: unknown): Refusal | undefined {
  let parts = 0;
  let numbers = 0;
  function visit(shape: Unchecked, path: Path): Refusal | undefined {
    if (shape?.type === "plane" && path.length > 0) {
      return new Refusal("a plane is endless and cannot be part of a compound.", path);
    }
    for (const list of [shape?.points, shape?.positions, shape?.indices, shape?.heights]) {
      if (isList(list) && path.length > 0) numbers += list.length;
    }
    if (numbers > SHAPE_LIMITS.numbers) {
      return new Refusal(`a compound's lists may hold ${SHAPE_LIMITS.numbers} numbers in all.`);
    }
    if (shape?.type !== "compound" || !Array.isArray(shape.children)) return undefined;
    if (path.length >= 3 * SHAPE_LIMITS.nesting) {
      return new Refusal(`compounds may be nested at most ${SHAPE_LIMITS.nesting} deep.`);
    }
    parts += shape.children.length;
    if (parts > SHAPE_LIMITS.children) {
      return new Refusal(`a compound may have at most ${SHAPE_LIMITS.children} children in all.`);
    }
    for (const [i, child] of (shape.children as Unchecked[]).entries()) {
      const fault = visit(child?.shape as Unchecked, [...path, "children", i, "shape"]);
      if (fault) return fault;
    }
    return undefined;
  }
  return (input as Unchecked)?.type === "compound" ? visit(input as Unchecked, []) : undefined;
}
