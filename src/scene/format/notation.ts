import type * as z from "zod/mini";
import { convert } from "../../schema/field.ts";
import type { Notation } from "../../schema/notation.ts";
import { angleIn, orientation, type Angle } from "./angles.ts";

export const SCENE_NOTATION: Notation<Angle, z.input<typeof orientation>> = {
  angleIn,
  rotation: convert(orientation, ({ quaternion }) => quaternion),
};
