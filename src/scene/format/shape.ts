import * as z from "zod/mini";
import type { Numbers } from "../../schema/index.ts";
import { convert } from "../../schema/field.ts";
import { annotate } from "../../schema/help.ts";
import { type CompoundDefinition, compoundOf } from "../../schema/shape-compound.ts";
import {
  bounded,
  type Shape,
  type SimpleShapeDefinition,
  simpleShapes,
} from "../../schema/shape.ts";
import { modelShape } from "../models/format.ts";
import { orientation } from "./angles.ts";
import { type GroundShape, groundShapes } from "./ground.ts";

// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Only an interface may refer to itself.
export interface SceneCompound extends CompoundDefinition<
  SceneShape,
  Numbers | z.input<typeof orientation>
> {}
type SceneShape = SimpleShapeDefinition | GroundShape | SceneCompound;

/** `loadScene` has replaced every model by now. This form is for editors, and for the error. */
const unloadedModel = modelShape.check(
  z.refine(
    () => false,
    "a model has to be read from its file first. Open the scene with loadScene(), or make the shape with loadModel().",
  ),
);

const childRotation = convert(orientation, ({ quaternion }) => quaternion);

const forms: z.ZodMiniType = z.discriminatedUnion("type", [
  ...simpleShapes,
  ...groundShapes,
  compoundOf(() => forms, childRotation),
  unloadedModel,
]);

annotate(forms, { id: "shape", description: "What the body collides as, and is drawn as." });

/** The shapes of a `World`, with models, terrain and with angles in degrees. */
export const sceneShape = bounded<Shape, SceneShape>(forms);
