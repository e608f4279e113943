import { extname } from "node:path";
import { Option } from "commander";
import { fileError } from "../disk/file-error.ts";
import { isFolder } from "../disk/find-files.ts";
import type { Progress } from "../explore/jobs/progress.ts";
import { printable } from "../formats/printable.ts";
import type { FileFailure } from "../formats/reports/file-report.ts";
import { counted } from "../formats/reports/words.ts";
import { BAD_INPUT } from "./exit-codes.ts";
import { warn } from "./print.ts";
import type { RunFlags } from "./run-flags.ts";
import { withRunProgress } from "./run-progress.ts";

export const BATCH_HEADING = "For a folder, or several files:";

export interface BatchFlags extends RunFlags {
  output: string;
  format?: string;
}

export function formatFlag(formats: readonly string[], usual: string): Option {
  const option = new Option("--format <extension>", `${formats.join(", ")} (default: ${usual})`);
  return option.argParser((text) => text.trim().toLowerCase().replace(/^\./, ""));
}

/**
 * Whether the output is a folder. A pattern such as `*.json` may match one file, so the output's
 * own name counts too.
 */
export function isBatch(paths: readonly string[], flags: BatchFlags, formats: readonly string[]) {
  const { output, format, queue, timeout } = flags;
  const isMany = paths.length > 1 || isFolder(paths[0]);
  const endsInSlash = /[\\/]$/.test(output);
  if (endsInSlash || !formats.includes(extname(output).slice(1).toLowerCase())) {
    return isMany || endsInSlash || isFolder(output) || (format ?? queue ?? timeout) !== undefined;
  }
  const flag = Object.entries({ format, queue, timeout }).find(([, value]) => value !== undefined);
  if (!isMany && !flag) return false;
  const subject = isMany
    ? "many files go to a folder"
    : `--${flag![0]} is for a batch, which goes to a folder`;
  throw fileError(output, `${subject}. Give -o a folder, and the extension to --format.`);
}

interface Hooks<Result> {
  onProgress: (progress: Progress) => void;
  onResult: (result: Result | FileFailure) => void;
}

interface Telling<Result> {
  /** What became of a file that did not fail, such as "baked". */
  readonly verb: string;
  linesOf(result: Result): string[];
}

/** Prints each file's lines as it ends, and last the failures, where they cannot be missed. */
export async function tellBatch<Result extends { file: string; warnings: readonly string[] }>(
  run: (hooks: Hooks<Result>) => Promise<(Result | FileFailure)[]>,
  { verb, linesOf }: Telling<Result>,
): Promise<void> {
  const results = await withRunProgress("file", (onProgress, aside) =>
    run({
      onProgress,
      onResult(result) {
        if ("error" in result) return;
        aside(() => {
          warn(result.file, result.warnings);
          for (const line of linesOf(result)) console.log(printable(line));
        });
      },
    }),
  );
  const failed = listFailures(results);
  const counts = `${results.length - failed} ${verb}${failed > 0 ? `, ${failed} failed` : ""}`;
  console.log(`${counted(results.length, "file")}: ${counts}.`);
  if (failed > 0) process.exitCode = BAD_INPUT;
}

/** Prints each failure's cause, and gives their number. */
export function listFailures(results: readonly (object | FileFailure)[]): number {
  const failures = results.filter((result): result is FileFailure => "error" in result);
  for (const { error } of failures) console.error(printable(error));
  return failures.length;
}
