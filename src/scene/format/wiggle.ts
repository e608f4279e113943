import type * as z from "zod/mini";
import { wiggleFormat } from "../../noise/wiggle.ts";
import { annotate } from "../../schema/help.ts";
import { angleIn } from "./angles.ts";

export const sceneWiggle = annotate(wiggleFormat(angleIn), { id: "wiggle" });

/** For a kind that has no one pose to wiggle, whose error then says what to use. */
export function refuseWiggle(reason: string): z.core.$ZodObjectParams {
  return {
    error: (issue) =>
      issue.code === "unrecognized_keys" && issue.keys[0] === "wiggle" ? reason : undefined,
  };
}
