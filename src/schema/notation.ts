import type * as z from "zod/mini";
import type { Quat } from "../math/index.ts";
import type { Range } from "./limits.ts";
import { angleIn, rotation, type Numbers } from "./numbers.ts";

/** How angles and rotations are written. A scene has more ways than the API. */
export interface Notation<Angle, Rotation> {
  readonly angleIn: (range: Range) => z.ZodMiniType<number, Angle>;
  readonly rotation: z.ZodMiniType<Quat, Rotation>;
}

export const PLAIN_NOTATION: Notation<number, Numbers> = { angleIn, rotation };
