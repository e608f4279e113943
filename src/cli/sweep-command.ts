import type { Command } from "commander";
import { sweep, type SweepOptions } from "../explore/sweep/sweep.ts";
import { encodeTable } from "../explore/sweep/table.ts";
import { printable } from "../formats/printable.ts";
import { counted } from "../formats/reports/words.ts";
import { blameFlag } from "./blame.ts";
import { BAD_INPUT, FINDINGS } from "./exit-codes.ts";
import { addVaryFlags } from "./explore-flags.ts";
import { toNumber } from "./flags.ts";
import { print, warn } from "./print.ts";
import { addRunFlags } from "./run-flags.ts";
import { withRunProgress } from "./run-progress.ts";

export function define(command: Command): void {
  command
    .argument("<scene>", 'the scene, with its values under "sweep": JSON, or a .js or .mjs module')
    .option(
      "-o, --output <file>",
      "the table: .csv, .xlsx, .json (default: CSV on standard output)",
    );
  addVaryFlags(command)
    .option("--runs <count>", "how many runs, if some values are random", toNumber)
    .option("--bake <file>", "bake each run: out/wall.glb gives out/wall_01.glb and so on")
    .option("--fps <number>", "of the bakes (default: the scene's rate)", toNumber)
    .option("--tolerance <metres>", "of the bakes (default: 0.001)", toNumber);
  addRunFlags(command).action(sweepFile);
}

async function sweepFile(file: string, flags: SweepOptions, command: Command): Promise<void> {
  const rows = await withRunProgress("run", (onProgress) =>
    sweep(file, { ...flags, onProgress }),
  ).catch((error) => Promise.reject(blameFlag(error, command, file)));
  for (const { files, warnings } of rows) warn(files[0], warnings);
  const bakes = rows.filter(({ files }) => files.length > 0).length;
  const baked = bakes > 0 ? `, and ${counted(bakes, "bake")}` : "";
  if (flags.output === undefined) await print([await encodeTable(rows, "csv")]);
  else console.log(`Wrote ${flags.output}: ${counted(rows.length, "run")}${baked}.`);
  const failed = rows.filter(({ error }) => error !== undefined);
  if (failed.length === 0) return;
  const [{ run, error }] = failed;
  console.error(
    `${failed.length} of ${counted(rows.length, "run")} failed. Run ${run}: ${printable(error!)}`,
  );
  process.exitCode = failed.length < rows.length ? FINDINGS : BAD_INPUT;
}
