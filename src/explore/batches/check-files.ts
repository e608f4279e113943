import { resolve } from "node:path";
import * as z from "zod/mini";
import { onFile } from "../../disk/file-error.ts";
import { CLIPS, findFiles } from "../../disk/find-files.ts";
import { formatOf } from "../../disk/output-format.ts";
import { findTarget, refuseInputs, replaceFile } from "../../disk/replace-file.ts";
import { checkFileKeys, type CheckFileOptions } from "../../formats/reports/check-file.ts";
import { type FileFailure, type FileReport } from "../../formats/reports/file-report.ts";
import { REPORT_FORMATS } from "../../formats/reports/file-report.ts";
import { encodeSummary } from "../../formats/reports/summary.ts";
import { parse } from "../../schema/parse.ts";
import { journalBeside, journalInCache } from "../jobs/journal.ts";
import { type Batch, batchKeys, type BatchOptions, pathName } from "./batch.ts";
import { pathsOf, runBatch, settingsOf } from "./batch.ts";

/** What `checkFiles()` takes. */
export interface CheckFilesOptions
  extends Omit<CheckFileOptions, "file" | "read">, BatchOptions<FileReport> {
  /** A file for the table of all the clips: .html, .csv, .xlsx, .json or .txt. */
  output?: string;
}

const { file, read, ...settingKeys } = checkFileKeys;

const optionsSchema = z.strictObject({
  ...batchKeys,
  ...settingKeys,
  output: z.optional(pathName),
});

/**
 * Checks clip files, and the clips in folders, on every core. A bad one fails alone.
 *
 * @example
 * const reports = await checkFiles("clips", { strict: true, output: "clips.html" });
 */
export async function checkFiles(
  paths: string | readonly string[],
  options: CheckFilesOptions = {},
): Promise<(FileReport | FileFailure)[]> {
  const named = pathsOf(paths);
  parse(optionsSchema, options);
  const { output, ...settings } = settingsOf(options);
  const finish = output === undefined ? undefined : await tableWriter(output, named);
  const batch: Batch<"check", FileReport> = {
    found: await findFiles(named, CLIPS),
    journal:
      output === undefined
        ? journalInCache(named.map((path) => resolve(path)))
        : journalBeside(output),
    taskOf: (file) => ({ job: { kind: "check", input: { ...settings, file } } }),
    resultOf: (_, report) => report,
    finish,
  };
  return runBatch(batch, options);
}

/** Refuses at once an output that could not be written at the end. */
async function tableWriter(output: string, inputs: readonly string[]) {
  refuseInputs(output, inputs);
  const format = formatOf(output, REPORT_FORMATS);
  await onFile(output, "write", () => findTarget(output));
  return async (results: (FileReport | FileFailure)[]): Promise<void> =>
    replaceFile(output, [await encodeSummary(results, format)]);
}
