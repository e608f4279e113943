import type { Command } from "commander";
import { sweep, type SweepOptions } from "../explore/sweep/sweep.ts";
import { encodeTable, type SweepRow } from "../explore/sweep/table.ts";
import { printable } from "../formats/printable.ts";
import { counted } from "../formats/reports/words.ts";
import { blameFlag } from "./blame.ts";
import { BAD_INPUT } from "./exit-codes.ts";
import { addVaryFlags } from "./explore-flags.ts";
import { toNumber } from "./flags.ts";
import { print, warn } from "./print.ts";
import { addRunFlags } from "./run-flags.ts";
import { withRunProgress } from "./run-progress.ts";

export function define(command: Command): void {
  command
    .argument("<scene>", 'the scene, with its values under "sweep": JSON, or a .js or .mjs module')
    .option("-o, --output <file>", "the table: .csv, .xlsx, .json, .txt (default: print it)");
  addVaryFlags(command)
    .option("--runs <count>", "how many runs, if some values are random", toNumber)
    .option("--bake <file>", "bake each run: out/wall.glb gives out/wall_01.glb and so on")
    .option("--fps <number>", "of the bakes (default: the scene's rate)", toNumber)
    .option("--tolerance <metres>", "of the bakes (default: 0.001)", toNumber)
    .option("--max-targets <count>", "of a mesh in the bakes (default: 64)", toNumber);
  addRunFlags(command).action(sweepFile);
}

/** Of a long list, a terminal gets the start. */
const MAX_LISTED = 5;

/** The runs of a sweep mostly have the same ones. */
function tellWarnings(rows: readonly SweepRow[]): void {
  const firstFiles = new Map<string, string>();
  for (const { written, warnings } of rows) {
    for (const warning of warnings)
      if (!firstFiles.has(warning)) firstFiles.set(warning, written[0]);
  }
  for (const [warning, file] of firstFiles) warn(file, [warning]);
}

async function sweepFile(file: string, flags: SweepOptions, command: Command): Promise<void> {
  const rows = await withRunProgress("run", (onProgress) =>
    sweep(file, { ...flags, onProgress }),
  ).catch((error) => Promise.reject(blameFlag(error, command, file)));
  tellWarnings(rows);
  const runs = counted(rows.length, "run");
  const bakes = rows.filter(({ written }) => written.length > 0).length;
  const baked = bakes > 0 ? `, and ${counted(bakes, "bake")}` : "";
  const failed = rows.filter(({ error }) => error !== undefined);
  if (flags.output === undefined) await print([await encodeTable(rows, "txt")]);
  else {
    console.log(printable(`Wrote ${flags.output}: ${runs}${baked}.`));
    for (const { run, error } of failed.slice(0, MAX_LISTED)) {
      console.error(printable(`Run ${run}: ${error}`));
    }
  }
  if (failed.length === 0) return;
  console.error(`${failed.length} of ${runs} failed. The table has each cause.`);
  process.exitCode = BAD_INPUT;
}
