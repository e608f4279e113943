import type * as z from "zod/mini";
import { quote } from "./input-error.ts";
import { sceneOnly } from "./wording.ts";

const OTHER_WAYS: Record<string, string> = {
  softBodies: ' Or add each with addSoftBody() from "aplomb/soft".',
};

/** Options for a strict object that sends the user to `aplomb/scene` on meeting one of `keys`. */
export function refuseSceneKeys(...keys: string[]): z.core.$ZodObjectParams {
  return {
    error: (issue) =>
      issue.code === "unrecognized_keys" && keys.includes(issue.keys[0])
        ? sceneOnly(quote(issue.keys[0])) + (OTHER_WAYS[issue.keys[0]] ?? "")
        : undefined,
  };
}
