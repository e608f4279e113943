import type { Command } from "commander";
import { isModule } from "../disk/is-module.ts";
import type { BakeResult } from "../explore/batches/bake-files.ts";
import { costInWords } from "../scene/bake-cost-words.ts";
import { COSTED_FORMATS } from "../scene/bake-formats.ts";
import type { AnyBakeFormat } from "../scene/bake-to.ts";
import type { InputError } from "../schema/input-error.ts";
import { type BakeFlags, wroteLine } from "./bake-flags.ts";
import { BATCH_HEADING, formatFlag, isBatch, tellBatch } from "./batch.ts";
import { blameFlag } from "./blame.ts";
import { toNumber } from "./flags.ts";
import { addRunFlags, type RunFlags } from "./run-flags.ts";

interface Flags extends BakeFlags, RunFlags {
  format?: AnyBakeFormat;
  overwrite?: boolean;
}

const EXTENSIONS = COSTED_FORMATS.map((format) => `.${format}`).join(", ");

export function define(command: Command): void {
  command
    .argument("<scenes...>", "JSON, or a .js or .mjs module; or folders of JSON scenes")
    .requiredOption("-o, --output <path>", `the file to write: ${EXTENSIONS}; for many, a folder`)
    .option("--fps <number>", "frames per second (default: the scene's rate)", toNumber)
    .option("--duration <seconds>", "how long to simulate (default: the scene's)", toNumber)
    .option(
      "--tolerance <metres>",
      "the error that fewer keys may cause (default: 0.001)",
      toNumber,
    )
    .option("--max-targets <count>", "the most morph targets for a mesh (default: 64)", toNumber)
    .option("--estimate", "say what the bake would cost, and write nothing")
    .action((paths: string[], flags: Flags) => bake(paths, flags, command));
  addRunFlags(command, BATCH_HEADING)
    .addOption(formatFlag(COSTED_FORMATS, "glb"))
    .option("--overwrite", "allow a bake to replace a file beside its scene");
}

/** Only one of the two is loaded: a batch's own thread needs no engine, and one bake no pool. */
async function bake(paths: string[], flags: Flags, command: Command): Promise<void> {
  const module = flags.queue === undefined ? undefined : paths.find(isModule);
  if (module !== undefined) {
    throw (await import("../explore/jobs/run-jobs.ts")).refusalOfCode(module);
  }
  if (!isBatch(paths, flags, COSTED_FORMATS)) {
    const { workers, overwrite, ...rest } = flags;
    return (await import("./bake-file.ts")).bakeFile(paths[0], rest);
  }
  const { bakeFiles } = await import("../explore/batches/bake-files.ts");
  // An error with a place is about the scene's own key, which may have a flag's name.
  const reword = (error: InputError, file: string): InputError =>
    error.place !== undefined && error.path.length > 0 ? error : blameFlag(error, command, file);
  const linesOf = ({ file, written, cost }: BakeResult): string[] => [
    flags.estimate ? `${file} will take ${costInWords(cost)}.` : wroteLine(written, cost.frames),
  ];
  await tellBatch((hooks) => bakeFiles(paths, { ...flags, ...hooks, reword }), {
    verb: flags.estimate ? "estimated" : "baked",
    linesOf,
  }).catch((error) => Promise.reject(blameFlag(error, command)));
}
