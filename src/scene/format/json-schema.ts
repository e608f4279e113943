import * as z from "zod/mini";
import { COLOR_NAMES } from "../../schema/color-names.ts";
import { annotations } from "../../schema/help.ts";
import { sceneFormat } from "./scene.ts";

/** The content of `scene.schema.json`. Draft 7 is the newest that every editor reads in full. */
export function sceneJsonSchema(): object {
  const schema = z.toJSONSchema(sceneFormat, {
    target: "draft-7",
    io: "input",
    metadata: annotations,
  });
  // Colours stand in dozens of places, so their names are listed once.
  const colorName = { type: "string", enum: [...COLOR_NAMES.keys()] };
  return {
    title: "Aplomb scene",
    // Without these two, Visual Studio Code marks comments in a .json file as errors.
    allowComments: true,
    allowTrailingCommas: true,
    ...schema,
    definitions: { ...(schema.definitions as object), colorName },
  };
}
