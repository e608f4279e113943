import * as z from "zod/mini";
import { annotations } from "../../schema/help.ts";
import { sceneFormat } from "./scene.ts";

/** The content of `scene.schema.json`. Draft 7 is the newest that every editor reads in full. */
export function sceneJsonSchema(): object {
  return {
    title: "Aplomb scene",
    // Without these two, Visual Studio Code marks comments in a .json file as errors.
    allowComments: true,
    allowTrailingCommas: true,
    ...z.toJSONSchema(sceneFormat, { target: "draft-7", io: "input", metadata: annotations }),
  };
}
