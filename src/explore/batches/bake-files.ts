import { basename, join } from "node:path";
import * as z from "zod/mini";
import { findFiles, realPathOf, SCENES } from "../../disk/find-files.ts";
import { isModule } from "../../disk/is-module.ts";
import { Sequence } from "../../disk/replace-sequence.ts";
import type { FileFailure } from "../../formats/reports/file-report.ts";
import { parse } from "../../schema/parse.ts";
import { refusalOfCode, type Task } from "../jobs/run-jobs.ts";
import type { BakeValue } from "./bake-job.ts";
import { type BakeSettings, bakeSettingKeys } from "./bake-settings.ts";
import { batchKeys, type BatchOptions, journalIn, pathName } from "./batch.ts";
import { pathsOf, runBatch, settingsOf } from "./batch.ts";
import { outputNamesOf } from "./output-names.ts";

/** What `bakeFiles()` takes. */
export interface BakeFilesOptions extends BakeSettings, BatchOptions<BakeResult> {
  /** The folder to write to. It is made if need be. */
  output: string;
  /** Lets a bake replace a file that stands beside its scene, which may be another's model. */
  overwrite?: boolean;
}

/** What `bakeFiles()` gives for a scene that it baked. */
export interface BakeResult extends BakeValue {
  /** The scene. */
  readonly file: string;
  readonly written: readonly string[];
}

const optionsSchema = z.strictObject({
  ...batchKeys,
  ...bakeSettingKeys,
  output: pathName,
  overwrite: z.optional(z.boolean()),
});

/**
 * Bakes scene files, and the JSON scenes in folders, on every core. A bad one fails alone.
 *
 * @example
 * const results = await bakeFiles("scenes", { output: "bakes", format: "fbx", fps: 24 });
 * results.filter((result) => "error" in result);
 */
export async function bakeFiles(
  paths: string | readonly string[],
  options: BakeFilesOptions,
): Promise<(BakeResult | FileFailure)[]> {
  const named = pathsOf(paths);
  parse(optionsSchema, options ?? {});
  const { output, overwrite, ...settings } = settingsOf(options);
  const { format = "glb", estimate } = settings;
  const module = named.find(isModule);
  if (module !== undefined && options.queue !== undefined) throw refusalOfCode(module);
  const journal = estimate ? undefined : await journalIn(output);
  const found = await findFiles(named, SCENES, output);
  const names = outputNamesOf(found, { paths: named, output, endingOf: () => `.${format}` });

  function taskOf(file: string, index: number): Task<"bake"> {
    const { stem } = names[index];
    // A format of many files gets a folder for each scene, so that their names cannot meet.
    const isMany = format === "pc2" || format === "ply";
    const isBeside = realPathOf(join(stem, "..")) === realPathOf(join(file, ".."));
    // Modules keep state, and a bake must not depend on those before it.
    const code = isModule(file) ? { module: file, alone: true } : {};
    return {
      job: { kind: "bake", input: { ...settings, file }, ...code },
      output: isMany ? join(stem, basename(stem)) : stem,
      replaces: isBeside && !overwrite ? "nothing" : "others",
    };
  }

  function resultOf(file: string, { cost, warnings }: BakeValue, written: string[]): BakeResult {
    const frames = format === "ply" ? written[0]?.replace(/\d+\.ply$/, "####.ply") : undefined;
    const leftovers = frames ? new Sequence(frames).warningsOfLeftovers(cost.frames) : [];
    return { file, written, cost, warnings: [...warnings, ...leftovers] };
  }

  return runBatch({ found, journal, taskOf, resultOf }, options);
}
