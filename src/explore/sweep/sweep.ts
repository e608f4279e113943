import { dirname, extname, resolve } from "node:path";
import * as z from "zod/mini";
import { onFile } from "../../disk/file-error.ts";
import { formatOf } from "../../disk/output-format.ts";
import { findTarget, replaceFile } from "../../disk/replace-file.ts";
import { COSTED_FORMATS } from "../../scene/bake-formats.ts";
import type { sweepFormat } from "../../scene/format/sweep.ts";
import { InputError, parse } from "../../schema/index.ts";
import { bakeQualityKeys } from "../batches/bake-settings.ts";
import { pathName } from "../batches/batch.ts";
import { journalBeside, journalInCache } from "../jobs/journal.ts";
import { runOptionKeys, type RunOptions } from "../jobs/options.ts";
import { checkFolder } from "../jobs/outputs.ts";
import { withJobs } from "../jobs/run-jobs.ts";
import { openSubject, type SceneInput } from "../subject.ts";
import { measureJob } from "./measure-job.ts";
import { planOf } from "./plan.ts";
import { valuesAt } from "./runs.ts";
import { encodeTable, type SweepRow, TABLE_FORMATS } from "./table.ts";

/** `vary`, `measures`, `runs` and `seed` each take the place of the scene's own under `sweep`. */
export interface SweepOptions extends RunOptions, z.input<typeof sweepFormat> {
  /** The table's file: .csv, .xlsx, .json or .txt. */
  output?: string;
  /** Bakes each run: `out/wall.glb` gives `out/wall_01.glb` and so on. */
  bake?: string;
  /** Of the bakes. Default: the scene's rate. */
  fps?: number;
  /** Of the bakes, in metres. Default 0.001. */
  tolerance?: number;
  /** Of the bakes: the most morph targets for a mesh. Default 64. */
  maxTargets?: number;
}

/** Checked together with the scene's own. */
const later = z.optional(z.unknown());

const optionsSchema = z.strictObject({
  ...runOptionKeys,
  ...{ vary: later, measures: later, runs: later, seed: later },
  output: z.optional(pathName),
  bake: z.optional(pathName),
  ...bakeQualityKeys,
});

/** What each run is told to bake, and the name to which its number is added. */
async function bakesOf({ bake, fps, tolerance, maxTargets }: SweepOptions) {
  const quality = { fps, tolerance, maxTargets };
  if (bake === undefined) {
    const [idle] = Object.entries(quality).find(([, value]) => value !== undefined) ?? [];
    if (idle) throw new InputError([idle], 'it is for the bakes. Give "bake" too.');
    return undefined;
  }
  const order = { format: formatOf(bake, COSTED_FORMATS), ...quality };
  await checkFolder(dirname(bake));
  return { order, stem: bake.slice(0, -extname(bake).length) };
}

/**
 * Runs a scene with each set of values, and gives a row for each run. A run that fails has its
 * `error`, and the others go on.
 *
 * @example
 * const rows = await sweep("wall.json", { vary: { "ball.mass": [10, 20, 40] }, output: "wall.csv" });
 */
export async function sweep(scene: SceneInput, options: SweepOptions = {}): Promise<SweepRow[]> {
  const { output, queue } = parse(optionsSchema, options);
  const format = output === undefined ? undefined : formatOf(output, TABLE_FORMATS);
  if (output !== undefined) await onFile(output, "write", () => findTarget(output));
  const bakes = await bakesOf(options);
  const subject = await openSubject(scene, { queue, output });
  const { variables, total, measures, seed } = await planOf(subject, options);
  const journal =
    output === undefined
      ? journalInCache([resolve(subject.file), options.vary, measures, seed, bakes])
      : journalBeside(output);

  function* tasks() {
    for (let index = 0; index < total; index++) {
      const values = valuesAt(variables, seed, index);
      const changes = variables.flatMap((variable, i) => variable.changes(values[i]));
      const number = `${index + 1}`.padStart(`${total}`.length, "0");
      const job = measureJob(subject, { changes, measures, bake: bakes?.order });
      yield { job, output: bakes && `${bakes.stem}_${number}`, values };
    }
  }

  return withJobs(options, { total, journal }, async (run) => {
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
        written: done?.written ?? [],
        warnings: done?.value.warnings ?? [],
        ...("error" in outcome && { error: outcome.error.message }),
      });
    }
    if (output && format) await replaceFile(output, [await encodeTable(rows, format)]);
    return rows;
  });
}
