import * as z from "zod/mini";
import { COSTED_FORMATS } from "../../scene/bake-formats.ts";
import { type BakeClipOptions, bakeOptions } from "../../scene/bake-plan.ts";
import type { AnyBakeFormat } from "../../scene/bake-to.ts";

/** What a bake of each file is told. */
export interface BakeSettings extends Pick<
  BakeClipOptions,
  "duration" | "fps" | "tolerance" | "maxTargets"
> {
  /** Default "glb". */
  format?: AnyBakeFormat;
  /** Only work out what each bake would cost, and write nothing. */
  estimate?: boolean;
}

const { duration, fps, tolerance, maxTargets } = bakeOptions.shape;

/** Those that leave the run itself as it is. */
export const bakeQualityKeys = { fps, tolerance, maxTargets };

export const bakeSettingKeys = {
  ...bakeQualityKeys,
  duration,
  format: z.optional(z.enum(COSTED_FORMATS)),
  estimate: z.optional(z.boolean()),
};
