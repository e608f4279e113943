import type { Command } from "commander";
import { ANIMATION_FORMATS, type AnimationFormat } from "../formats/animation-codec.ts";
import type { ClipFlags } from "./clip-flags.ts";
import { fileError } from "../disk/file-error.ts";
import { formatOf } from "../disk/output-format.ts";
import { isSameFile } from "../disk/replace-file.ts";

/** The flags of a command that reads a clip and writes another. */
export interface RewriteFlags extends ClipFlags {
  output: string;
  overwrite?: boolean;
  fps?: number;
}

export function addOutputFlags(command: Command, more = ""): Command {
  return command
    .requiredOption(
      "-o, --output <path>",
      `the file to write: .${ANIMATION_FORMATS.join(", .")}${more}`,
    )
    .option("--overwrite", "allow the output to be the input");
}

/** The format of `output`, which may be the input only if the user said so. */
export function checkOutput(input: string, output: string, overwrite = false): AnimationFormat {
  const format = formatOf(output, ANIMATION_FORMATS);
  if (!overwrite && isSameFile(input, output)) {
    throw fileError(output, "this is the input. Give the output another name, or add --overwrite.");
  }
  return format;
}
