import { join } from "node:path";
import * as z from "zod/mini";
import type { Found } from "../../disk/find-files.ts";
import type { FileFailure } from "../../formats/reports/file-report.ts";
import type { InputError } from "../../schema/input-error.ts";
import { parse } from "../../schema/parse.ts";
import type { JobKind, ValueOf } from "../jobs/kinds.ts";
import { callback, runOptionKeys, type RunOptions } from "../jobs/options.ts";
import { checkFolder } from "../jobs/outputs.ts";
import { type Task, withJobs } from "../jobs/run-jobs.ts";

export interface BatchOptions<Result> extends RunOptions {
  /** Called for each file as soon as it and all before it have ended. */
  onResult?: (result: Result | FileFailure) => void;
  /** Puts a file's error in other words, as the command does to name flags. @internal */
  reword?: (error: InputError, file: string) => InputError;
}

export const batchKeys = {
  ...runOptionKeys,
  onResult: z.optional(callback()),
  reword: z.optional(callback()),
};

export const pathName = z.string().check(z.minLength(1, "must not be empty."));

/** One path or several, as a list. */
export function pathsOf(paths: string | readonly string[]): string[] {
  const list = z.array(pathName).check(z.minLength(1, "must name a file or a folder."));
  return parse(list, typeof paths === "string" ? [paths] : paths, ["paths"]);
}

/** Parts the options of the batch from those that go into each job, which are plain data. */
export function settingsOf<Options extends BatchOptions<never>>(
  options: Options,
): Omit<Options, keyof BatchOptions<never>> {
  const entries = Object.entries(options).filter(
    ([key, value]) => !(key in batchKeys) && value !== undefined,
  );
  return Object.fromEntries(entries) as Omit<Options, keyof BatchOptions<never>>;
}

/** Refuses a folder that could take no output, and names its journal. */
export async function journalIn(folder: string): Promise<string> {
  await checkFolder(folder);
  return join(folder, ".aplomb-journal");
}

export interface Batch<Kind extends JobKind, Result> {
  readonly found: readonly Found[];
  readonly journal: string | undefined;
  taskOf(file: string, index: number): Task<Kind>;
  resultOf(file: string, value: ValueOf<Kind>, written: string[]): Result;
  /** The last step, up to which the batch can be resumed. */
  finish?(results: (Result | FileFailure)[]): Promise<void>;
}

/** Gives a result for each file, in their order. */
export function runBatch<Kind extends JobKind, Result>(
  { found, journal, taskOf, resultOf, finish }: Batch<Kind, Result>,
  options: BatchOptions<Result>,
): Promise<(Result | FileFailure)[]> {
  const { onResult, reword = (error: InputError): InputError => error } = options;

  function* tasks(): Generator<Task<Kind>> {
    for (const [index, { file, error }] of found.entries()) yield { ...taskOf(file, index), error };
  }

  function failureOf(file: string, error: InputError): FileFailure {
    const { message, place } = reword(error, file);
    return { file, error: place?.startsWith(file) ? message : `${file}  ${message}` };
  }

  return withJobs(options, { total: found.length, journal }, async (run) => {
    const results: (Result | FileFailure)[] = [];
    for await (const outcome of run(tasks())) {
      const { file } = found[results.length];
      const result =
        "error" in outcome
          ? failureOf(file, outcome.error)
          : resultOf(file, outcome.value, outcome.written);
      results.push(result);
      onResult?.(result);
    }
    await finish?.(results);
    return results;
  });
}
