import type * as z from "zod/mini";
import type { Measures } from "../../scene/format/measure.ts";
import { sweepFormat } from "../../scene/format/sweep.ts";
import { InputError, quote } from "../../schema/index.ts";
import { checkMeasures } from "../measures/check.ts";
import type { Subject } from "../subject.ts";
import { type Variable, variablesOf } from "../values/variables.ts";
import { countRuns } from "./runs.ts";
import { OWN_COLUMNS } from "./table.ts";
import { usualMeasures } from "./usual-measures.ts";

export interface SweepPlan {
  readonly variables: readonly Variable[];
  readonly measures: Measures;
  readonly total: number;
  readonly seed: number;
}

/** Joins the options to the scene's own `sweep`, and refuses what would be wrong in every run. */
export async function planOf(
  subject: Subject,
  { vary, measures, runs, seed }: z.input<typeof sweepFormat>,
): Promise<SweepPlan> {
  const given = { vary, measures, runs, seed };
  const { settings, blame } = subject.settings("sweep", sweepFormat, given);
  try {
    const variables = await variablesOf(subject, settings.vary);
    // The scene's number of runs goes with the scene's values.
    const isOwn = runs !== undefined || vary === undefined;
    const total = countRuns(variables, isOwn ? settings.runs : undefined);
    const paths = variables.flatMap(({ paths }) => paths);
    const columns = settings.measures ?? usualMeasures(subject, paths);
    const variesDuration = paths.some(([key]) => key === "duration");
    checkMeasures(subject.scene, columns, variesDuration ? Infinity : undefined);
    const taken = Object.keys(columns).find(
      (name) => OWN_COLUMNS.includes(name) || Object.hasOwn(settings.vary, name),
    );
    if (taken === undefined) return { variables, total, measures: columns, seed: settings.seed };
    throw new InputError(["measures", taken], `the table already has a column ${quote(taken)}.`);
  } catch (error) {
    throw blame(error);
  }
}
