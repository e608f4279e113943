import { type Command, Option } from "commander";
import { chooseTakes } from "../formats/choose-takes.ts";
import { printable } from "../formats/printable.ts";
import { type CheckedFile, checkFile, vetOptions } from "../formats/reports/check-file.ts";
import type { CheckFileOptions } from "../formats/reports/check-file.ts";
import { REPORT_FORMATS } from "../formats/reports/file-report.ts";
import { type FileResult, outcomeOf } from "../formats/reports/summary-table.ts";
import { encodeSummary } from "../formats/reports/summary.ts";
import { measureBody, printBoneMap } from "../motion/body/index.ts";
import { InputError } from "../schema/input-error.ts";
import { addAnalysisFlags, addBodyFlags, type ClipFlags } from "./clip-flags.ts";
import { BAD_INPUT, CLEAN, FINDINGS } from "./exit-codes.ts";
import { fileError } from "../disk/file-error.ts";
import { findClips, isFolder } from "./find-clips.ts";
import { blameFlag, openClip, optionsOf, warn } from "./open-clip.ts";
import { formatOf } from "../disk/output-format.ts";
import { print } from "./print.ts";
import { readBytes } from "../disk/read-text.ts";
import { isSameFile, replaceFile } from "../disk/replace-file.ts";

interface CheckFlags extends ClipFlags {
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
}

async function check(paths: string[], flags: CheckFlags, command: Command): Promise<void> {
  const { output, json, printBoneMap: mapOnly, ...clipFlags } = flags;
  const options = { ...(await optionsOf(clipFlags)), animation: flags.animation };
  vetOptions(options);
  const isBatch = paths.length > 1 || isFolder(paths[0]);
  if (mapOnly) {
    if (isBatch) throw new InputError(["printBoneMap"], "it takes one file.");
    return printMapOf(paths[0], options);
  }
  const run = (): Promise<Outcome> =>
    isBatch ? checkMany(paths, options, command) : checkOne(paths[0], options);
  const inputs = flags.boneMap === undefined ? paths : [...paths, flags.boneMap];
  const { results, encode } = await (output === undefined ? run() : writing(output, inputs, run));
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
  options: CheckFileOptions,
  command: Command,
): Promise<Outcome> {
  const attempt = async (file: string): Promise<FileResult> => {
    try {
      return (await checkOne(file, options)).results[0];
    } catch (error) {
      const blamed = blameFlag(error, command, file);
      return { file, error: blamed instanceof InputError ? blamed.message : `${file}  ${blamed}` };
    }
  };
  const results: FileResult[] = [];
  for (const found of await findClips(paths)) {
    const result = typeof found === "string" ? await attempt(found) : found;
    if ("error" in result) console.error(printable(result.error));
    results.push(result);
  }
  return { results, encode: (format) => encodeSummary(results, format) };
}

/** Runs the check once `output` is known to be writable, and writes its report there. */
async function writing(
  output: string,
  inputs: readonly string[],
  run: () => Promise<Outcome>,
): Promise<Outcome> {
  if (inputs.some((input) => isSameFile(input, output))) {
    throw fileError(output, "this is an input. Give the output another name.");
  }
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
