import { extname } from "node:path";
import * as z from "zod/mini";
import { fileError } from "../../disk/file-error.ts";
import { CLIPS, findFiles } from "../../disk/find-files.ts";
import { fixFileKeys, type FixFileOptions, type FixReport } from "../../formats/fix-file.ts";
import type { FileFailure } from "../../formats/reports/file-report.ts";
import { parse } from "../../schema/parse.ts";
import type { Task } from "../jobs/run-jobs.ts";
import { batchKeys, type BatchOptions, journalIn, pathName } from "./batch.ts";
import { pathsOf, runBatch, settingsOf } from "./batch.ts";
import { outputNamesOf } from "./output-names.ts";

/** What `fixFiles()` takes. */
export interface FixFilesOptions
  extends Omit<FixFileOptions, "file" | "read">, BatchOptions<FixResult> {
  /** The folder to write to. It is made if need be. */
  output: string;
  /** Allows the outputs to be the inputs. */
  overwrite?: boolean;
}

/** What `fixFiles()` gives for a clip that it fixed. */
export interface FixResult extends FixReport {
  /** The clip that was read. */
  readonly file: string;
  readonly written: readonly string[];
}

const { file, read, ...settingKeys } = fixFileKeys;

const optionsSchema = z.strictObject({
  ...batchKeys,
  ...settingKeys,
  output: pathName,
  overwrite: z.optional(z.boolean()),
});

/**
 * Fixes clip files, and the clips in folders, on every core. A bad one fails alone.
 *
 * @example
 * await fixFiles("clips", { output: "fixed", keep: "height", pinFeet: true });
 */
export async function fixFiles(
  paths: string | readonly string[],
  options: FixFilesOptions,
): Promise<(FixResult | FileFailure)[]> {
  const named = pathsOf(paths);
  parse(optionsSchema, options ?? {});
  const { output, overwrite, ...settings } = settingsOf(options);
  const journal = await journalIn(output);
  const found = await findFiles(named, CLIPS, output);
  const endingOf = (file: string): string =>
    settings.format === undefined ? extname(file) : `.${settings.format}`;
  const names = outputNamesOf(found, { paths: named, output, endingOf });
  if (!overwrite && names.some(({ isInPlace }) => isInPlace)) {
    throw fileError(output, 'this holds the input. Choose another folder, or give "overwrite".');
  }

  const taskOf = (file: string, index: number): Task<"fix"> => ({
    job: { kind: "fix", input: { ...settings, file, ending: endingOf(file) || undefined } },
    output: names[index].stem,
    replaces: names[index].isInPlace ? "all" : "others",
  });
  return runBatch(
    { found, journal, taskOf, resultOf: (file, report, written) => ({ file, written, ...report }) },
    options,
  );
}
