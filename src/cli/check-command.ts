import { type Command, Option } from "commander";
import { isFolder } from "../disk/find-files.ts";
import { formatOf } from "../disk/output-format.ts";
import { readBytes } from "../disk/read-text.ts";
import { refuseInputs, replaceFile } from "../disk/replace-file.ts";
import type { CheckFilesOptions } from "../explore/batches/check-files.ts";
import { chooseTakes } from "../formats/choose-takes.ts";
import { printable } from "../formats/printable.ts";
import { type CheckedFile, checkFile, vetOptions } from "../formats/reports/check-file.ts";
import type { CheckFileOptions } from "../formats/reports/check-file.ts";
import { REPORT_FORMATS } from "../formats/reports/file-report.ts";
import { type FileResult, outcomeOf } from "../formats/reports/summary-table.ts";
import { encodeSummary } from "../formats/reports/summary.ts";
import { measureBody, printBoneMap } from "../motion/body/index.ts";
import { InputError } from "../schema/input-error.ts";
import { BATCH_HEADING, listFailures } from "./batch.ts";
import { blameFlag } from "./blame.ts";
import { addAnalysisFlags, addBodyFlags, type ClipFlags } from "./clip-flags.ts";
import { BAD_INPUT, CLEAN, FINDINGS } from "./exit-codes.ts";
import { openClip, optionsOf } from "./open-clip.ts";
import { print, warn } from "./print.ts";
import { addRunFlags, type RunFlags } from "./run-flags.ts";
import { withRunProgress } from "./run-progress.ts";

interface CheckFlags extends ClipFlags, RunFlags {
  output?: string;
  json?: boolean;
  printBoneMap?: boolean;
}

interface Outcome {
  readonly results: readonly FileResult[];
  readonly encode: CheckedFile["encode"];
}

const EXIT_CODES = { clean: CLEAN, findings: FINDINGS, failed: BAD_INPUT };

export function define(command: Command): void {
  const printMap = new Option("--print-bone-map", "print which bone is which, and check nothing");
  command
    .argument("<clips...>", "BVH, glTF, VRM or FBX files, or folders; several give one table")
    .option("--json", "print one JSON object")
    .option("-o, --output <file>", `also write a report: .${REPORT_FORMATS.join(", .")}`)
    .addOption(printMap.conflicts(["json", "output"]))
    .addHelpText("after", "\nThe exit code is 0 if clean, 1 with findings, and 2 for bad input.")
    .action((paths: string[], flags: CheckFlags) =>
      check(paths, flags, command).catch((error) =>
        Promise.reject(blameFlag(error, command, paths.length === 1 ? paths[0] : undefined)),
      ),
    );
  addBodyFlags(command);
  addAnalysisFlags(command);
  addRunFlags(command, BATCH_HEADING);
}

async function check(paths: string[], flags: CheckFlags, command: Command): Promise<void> {
  const { output, json, printBoneMap: mapOnly, workers, queue, timeout, ...clipFlags } = flags;
  const options = { ...(await optionsOf(clipFlags)), animation: flags.animation };
  vetOptions(options);
  const isBatch = paths.length > 1 || isFolder(paths[0]) || (queue ?? timeout) !== undefined;
  if (mapOnly) {
    if (isBatch) throw new InputError(["printBoneMap"], "it takes one file.");
    return printMapOf(paths[0], options);
  }
  if (output !== undefined) refuseInputs(output, [...paths, flags.boneMap ?? []].flat());
  const { results, encode } = await (isBatch
    ? checkMany(paths, { ...options, output, workers, queue, timeout }, command)
    : writing(output, () => checkOne(paths[0], options)));
  const wrote = output === undefined || json ? [] : [`Wrote ${printable(output)}.\n`];
  await print([await encode(json ? "json" : "txt"), ...wrote]);
  process.exitCode = results.reduce(
    (worst, result) => Math.max(worst, EXIT_CODES[outcomeOf(result)]),
    CLEAN,
  );
}

async function checkOne(file: string, options: CheckFileOptions): Promise<Outcome> {
  const bytes = await readBytes(file);
  const { report, encode } = await checkFile(bytes, { ...options, file, read: readBytes });
  warn(file, report.warnings);
  return { results: [report], encode };
}

async function checkMany(
  paths: readonly string[],
  options: CheckFilesOptions,
  command: Command,
): Promise<Outcome> {
  const { checkFiles } = await import("../explore/batches/check-files.ts");
  const reword = (error: InputError, file: string): InputError => blameFlag(error, command, file);
  const results = await withRunProgress("file", (onProgress) =>
    checkFiles(paths, { ...options, onProgress, reword }),
  );
  for (const result of results) if ("warnings" in result) warn(result.file, result.warnings);
  listFailures(results);
  return { results, encode: (format) => encodeSummary(results, format) };
}

/** Runs the check once `output` is known to be writable, and writes its report there. */
async function writing(output: string | undefined, run: () => Promise<Outcome>): Promise<Outcome> {
  if (output === undefined) return run();
  const format = formatOf(output, REPORT_FORMATS);
  let outcome: Outcome | undefined;
  async function* report(): AsyncGenerator<Uint8Array> {
    outcome = await run();
    yield await outcome.encode(format);
  }
  await replaceFile(output, report());
  return outcome!;
}

async function printMapOf(file: string, options: CheckFileOptions): Promise<void> {
  const { takes, warnings } = await openClip(file, options.fps);
  const body = await measureBody(chooseTakes(takes, options.animation)[0], options);
  warn(file, [...warnings, ...body.warnings]);
  await print([printBoneMap(body)]);
}
