import { type Command, Option } from "commander";
import { toNumber } from "./flags.ts";

/** Each has the name of its option in `RunOptions`. */
export interface RunFlags {
  workers?: number;
  queue?: string;
  timeout?: number;
}

/** The flags that say where many runs take place. */
export function addRunFlags(command: Command, heading = "Where it runs:"): Command {
  const queue = new Option("--queue <redis://...>", "send the work to `aplomb worker` processes");
  return command
    .optionsGroup(heading)
    .option("--workers <count>", "threads on this machine (default: one for each core)", toNumber)
    .addOption(queue.conflicts("workers"))
    .option(
      "--timeout <seconds>",
      "fail a job that takes longer (default: 600 for a module)",
      toNumber,
    );
}
