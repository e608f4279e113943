import * as z from "zod/mini";
import { Refusal } from "./field.ts";
import { optional, required } from "./help.ts";
import { LIMITS } from "./limits.ts";
import { numberIn, rotation, size, tupleIn, vectorIn } from "./numbers.ts";
import {
  type Compound,
  type CompoundDefinition,
  compoundOf,
  findCompoundFault,
} from "./shape-compound.ts";
import { heightfield, hull, mesh } from "./shape-lists.ts";
import { sceneOnly } from "./wording.ts";

const sphere = z.strictObject({
  type: required(z.literal("sphere"), "A ball."),
  radius: required(size, "In metres."),
});

const box = z.strictObject({
  type: required(z.literal("box"), "A box, centred on the body's position."),
  size: required(vectorIn(LIMITS.size), "Full extents along X, Y and Z, in metres."),
});

const capsule = z.strictObject({
  type: required(z.literal("capsule"), "A cylinder along Y with round ends."),
  radius: required(size, "In metres."),
  height: required(numberIn(LIMITS.length), "Of the straight part, in metres."),
});

const cylinder = z.strictObject({
  type: required(z.literal("cylinder"), "A cylinder along Y with flat ends."),
  radius: required(size, "In metres."),
  height: required(size, "In metres."),
});

const cone = z.strictObject({
  type: required(z.literal("cone"), "A cone with its apex up and its origin half-way up."),
  radius: required(size, "Of the base, in metres."),
  height: required(size, "In metres."),
});

const plane = z.strictObject({
  type: required(z.literal("plane"), "Endless ground: all that is under the body's XZ plane."),
  size: optional(
    tupleIn<[x: number, z: number]>(["x", "z"], LIMITS.size),
    "How much of it is drawn, along X and Z, in metres. It collides everywhere.",
  ),
});

/** Those that have one closed surface. */
export const solidShapes = [sphere, box, capsule, cylinder, cone, hull] as const;

export const simpleShapes = [
  sphere,
  box,
  capsule,
  cylinder,
  cone,
  plane,
  hull,
  mesh,
  heightfield,
] as const;

/** Any shape but a compound. */
export type SimpleShape = z.output<(typeof simpleShapes)[number]>;
export type SimpleShapeDefinition = z.input<(typeof simpleShapes)[number]>;

/* eslint-disable @typescript-eslint/no-empty-object-type -- Only an interface may refer to itself. */
/** A checked shape that is made of others. */
export interface CompoundShape extends Compound<Shape> {}

/** A shape that is made of others, as users write it. */
export interface CompoundShapeDefinition extends CompoundDefinition<ShapeDefinition> {}
/* eslint-enable @typescript-eslint/no-empty-object-type */

/** A shape as users write it. */
export type ShapeDefinition = SimpleShapeDefinition | CompoundShapeDefinition;

/** A checked shape, as `body.shape` gives it. It may be given wherever a `ShapeDefinition` is taken. */
export type Shape = SimpleShape | CompoundShape;

/** `forms`, behind the check that keeps their recursion within bounds. */
export function bounded<Output, Input>(forms: z.ZodMiniType): z.ZodMiniType<Output, Input> {
  const guard = z.transform((input: unknown, { issues }) => {
    const fault = findCompoundFault(input);
    if (fault) issues.push({ code: "custom", input, message: fault.reason, path: [...fault.path] });
    return input;
  });
  return z.pipe(guard, forms) as z.ZodMiniType as z.ZodMiniType<Output, Input>;
}

const forms: z.ZodMiniType = z.discriminatedUnion(
  "type",
  [...simpleShapes, compoundOf(() => forms, rotation)],
  {
    error: ({ input }) => {
      const type = (input as { type?: string } | undefined)?.type;
      if (type === "model") return sceneOnly("a shape from a model file");
      if (!["terrain", "diamondSquare", "midpointLine"].includes(type!)) return undefined;
      return `${sceneOnly(`a "${type}" shape`)} Or give it ${type}().shape(), from "aplomb/noise".`;
    },
  },
);

export const shape = bounded<Shape, ShapeDefinition>(forms);

/** Whether it is or holds a mesh or a height field, which have no volume and so no mass. */
function needsStillBody(shape: Shape): boolean {
  if (shape.type === "compound") return shape.children.some((child) => needsStillBody(child.shape));
  return shape.type === "mesh" || shape.type === "heightfield";
}

/** Why a body of this type cannot have this shape, if it cannot. */
export function findMisfit(shape: Shape, bodyType: string): Refusal | undefined {
  if (shape.type === "plane" && bodyType !== "static") {
    return new Refusal('a plane is endless and cannot move. Give its body "type": "static".', [
      "shape",
    ]);
  }
  if (bodyType !== "dynamic" || !needsStillBody(shape)) return undefined;
  return new Refusal(
    'a mesh or a height field has no volume, so its body must be "static" or "kinematic". For a dynamic body, use a hull or a compound of hulls.',
    ["shape"],
  );
}
