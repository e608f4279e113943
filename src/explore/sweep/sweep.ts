import { extname } from "node:path";
import { Readable } from "node:stream";
import * as z from "zod/mini";
import { onFile } from "../../disk/file-error.ts";
import { formatOf } from "../../disk/output-format.ts";
import { findTarget, replaceFile } from "../../disk/replace-file.ts";
import { COSTED_FORMATS } from "../../scene/bake-formats.ts";
import { sweepFormat } from "../../scene/format/sweep.ts";
import { InputError, parse, quote } from "../../schema/index.ts";
import { bakeSettingKeys } from "../batches/bake-settings.ts";
import { pathName } from "../batches/batch.ts";
import { journalBeside } from "../jobs/journal.ts";
import { runOptionKeys, type RunOptions } from "../jobs/options.ts";
import { withJobs } from "../jobs/run-jobs.ts";
import { checkMeasures } from "../measures/check.ts";
import { openSubject, type SceneInput, type Subject } from "../subject.ts";
import { variablesOf } from "../values/variables.ts";
import { measureJob } from "./measure-job.ts";
import { countRuns, valuesAt } from "./runs.ts";
import { encodeTable, OWN_COLUMNS, type SweepRow, TABLE_FORMATS } from "./table.ts";
import { usualMeasures } from "./usual-measures.ts";

/** `vary`, `measures`, `runs` and `seed` each take the place of the scene's own under `sweep`. */
export interface SweepOptions extends RunOptions, z.input<typeof sweepFormat> {
  /** The table's file: .csv, .xlsx or .json. With it, an interrupted sweep resumes. */
  output?: string;
  /** Bakes each run: `out/wall.glb` gives `out/wall_01.glb` and so on. */
  bake?: string;
  /** Of the bakes. Default: the scene's rate. */
  fps?: number;
  /** Of the bakes, in metres. Default 0.001. */
  tolerance?: number;
}

const later = z.optional(z.unknown());

const optionsSchema = z.strictObject({
  ...runOptionKeys,
  ...{ vary: later, measures: later, runs: later, seed: later },
  output: z.optional(pathName),
  bake: z.optional(pathName),
  fps: bakeSettingKeys.fps,
  tolerance: bakeSettingKeys.tolerance,
});

async function planOf(subject: Subject, { vary, measures, runs, seed }: SweepOptions) {
  const { settings, blame } = subject.settings("sweep", sweepFormat, {
    vary,
    measures,
    runs,
    seed,
  });
  try {
    const variables = await variablesOf(subject, settings.vary);
    // The scene's number of runs goes with the scene's values.
    const isOwn = runs !== undefined || vary === undefined;
    const total = countRuns(variables, isOwn ? settings.runs : undefined);
    const paths = variables.flatMap(({ paths }) => paths);
    const measures = settings.measures ?? usualMeasures(subject, paths);
    checkMeasures(
      subject.scene,
      measures,
      paths.some(([key]) => key === "duration") ? Infinity : undefined,
    );
    const taken = Object.keys(measures).find(
      (name) => OWN_COLUMNS.includes(name) || Object.hasOwn(settings.vary, name),
    );
    if (taken === undefined) return { variables, total, measures, seed: settings.seed };
    throw new InputError(["measures", taken], `the table already has a column ${quote(taken)}.`);
  } catch (error) {
    throw blame(error);
  }
}

/**
 * Runs a scene with each set of values, and gives a row for each run. A run that fails has its
 * `error`, and the others go on.
 *
 * @example
 * const rows = await sweep("wall.json", { vary: { "ball.mass": [10, 20, 40] }, output: "wall.csv" });
 */
export async function sweep(scene: SceneInput, options: SweepOptions = {}): Promise<SweepRow[]> {
  const { output, bake: bakeFile, fps, tolerance, queue } = parse(optionsSchema, options);
  const format = output === undefined ? undefined : formatOf(output, TABLE_FORMATS);
  if (output !== undefined) await onFile(output, "write", () => findTarget(output));
  const bake =
    bakeFile === undefined
      ? undefined
      : { format: formatOf(bakeFile, COSTED_FORMATS), fps, tolerance };
  const stem = bakeFile?.slice(0, -extname(bakeFile).length);
  const subject = await openSubject(scene, { queue, output });
  const { variables, total, measures, seed } = await planOf(subject, options);

  function* tasks() {
    for (let index = 0; index < total; index++) {
      const values = valuesAt(variables, seed, index);
      const changes = variables.flatMap((variable, i) => variable.changes(values[i]));
      const number = `${index + 1}`.padStart(`${total}`.length, "0");
      const job = measureJob(subject, { changes, measures, bake });
      yield { job, output: stem && `${stem}_${number}`, values };
    }
  }

  return withJobs(options, { total, journal: output && journalBeside(output) }, async (run) => {
    const rows: SweepRow[] = [];
    for await (const outcome of run(tasks())) {
      const done = "error" in outcome ? undefined : outcome;
      rows.push({
        run: rows.length + 1,
        values: Object.fromEntries(
          variables.map(({ address }, i) => [address, outcome.task.values[i]]),
        ),
        measures: Object.fromEntries(
          Object.keys(measures).map((name, i) => [name, done?.value.measures[i] ?? null]),
        ),
        files: done?.written ?? [],
        warnings: done?.value.warnings ?? [],
        ...("error" in outcome && { error: outcome.error.message }),
      });
    }
    if (output && format)
      await replaceFile(output, Readable.from([await encodeTable(rows, format)]));
    return rows;
  });
}
