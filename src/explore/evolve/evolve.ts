import { basename } from "node:path";
import type { Scene } from "../../scene/scene.ts";
import { InputError, parse } from "../../schema/index.ts";
import { journalBeside } from "../jobs/journal.ts";
import { runOptionKeys } from "../jobs/options.ts";
import { withJobs } from "../jobs/run-jobs.ts";
import { checkMeasures } from "../measures/check.ts";
import { openSubject, type SceneInput, type Subject } from "../subject.ts";
import { variablesOf } from "../values/variables.ts";
import { genesOf } from "./genes.ts";
import { blameGoal, type Goal, goalsOf, measuresFor, type Trial } from "./goals.ts";
import { type EvolveOptions, type EvolveSettings, ownOptions, settingsFormat } from "./options.ts";
import { prepareOutputs, writeOutputs } from "./outputs.ts";
import { progressChart } from "./progress-chart.ts";
import { type Generation, populationOf, search, type SearchPlan } from "./search.ts";

/** What a search found. */
export interface Evolution {
  readonly best: Trial;
  /** The scene with the best run's values, for `playScene`. */
  readonly scene: Scene;
  /** In the order of `best.goals`. A label is such as "maximize travel of ball". */
  readonly goals: readonly { readonly label: string; readonly enough: number | undefined }[];
  readonly generations: readonly Generation[];
  /** Why the first run that failed did so. */
  readonly firstFailure: InputError | undefined;
  /** The files of the scene and the chart. */
  readonly written: readonly string[];
}

function refuseFunctions(goals: readonly Goal[]): void {
  const coded = goals.find(({ wanted }) => typeof wanted === "function");
  if (!coded) return;
  const reason =
    "a queue carries data, never code, so a goal function runs with local workers only. " +
    "Leave out the queue, or declare the goal with measures.";
  throw new InputError(coded.path, reason);
}

/** What can be measured can be tracked. */
function checkTrack(scene: Scene, track: readonly string[]): void {
  track.forEach((of, i) => {
    try {
      checkMeasures(scene, { x: { type: "x", of } });
    } catch (error) {
      throw error instanceof InputError ? new InputError(["track", i], error.reason) : error;
    }
  });
}

async function planOf(subject: Subject, settings: EvolveSettings): Promise<SearchPlan> {
  const variables = await variablesOf(subject, settings.vary);
  if (variables.length === 0) {
    const example = '{ "ball.velocity[0]": { "min": 0, "max": 9 } }';
    throw new InputError(["vary"], `a search needs a value to vary, such as ${example}.`);
  }
  const goals = goalsOf(settings);
  try {
    const isOpenEnded = variables.some(({ paths }) => paths.some(([key]) => key === "duration"));
    const measures = measuresFor(goals, settings.measures);
    checkMeasures(subject.scene, measures, isOpenEnded ? Infinity : undefined);
  } catch (error) {
    throw blameGoal(error, goals);
  }
  checkTrack(subject.scene, settings.track);
  return { subject, settings, goals, genes: genesOf(variables, settings.vary, subject.written) };
}

/**
 * Searches for the values of a scene that best meet some goals, by a genetic algorithm.
 *
 * @example
 * const { best } = await evolve("throw.json", {
 *   vary: { "ball.velocity.x": { min: 0, max: 9 } },
 *   goals: [{ minimize: (run) => Math.abs(run.body("ball").position[0] - 4) }],
 * });
 */
export async function evolve(scene: SceneInput, options: EvolveOptions = {}): Promise<Evolution> {
  const { onGeneration, ...named } = parse(ownOptions, options);
  const overrides = Object.entries(options).filter(
    ([key]) => !Object.hasOwn({ ...ownOptions.shape, ...runOptionKeys }, key),
  );
  const subject = await openSubject(scene, { queue: options.queue });
  const { settings, blame } = subject.settings(
    "evolve",
    settingsFormat,
    Object.fromEntries(overrides),
  );
  const plan = await planOf(subject, settings).catch((error) => Promise.reject(blame(error)));
  if (options.queue !== undefined) refuseFunctions(plan.goals);
  const outputs = await prepareOutputs(subject, named);

  const total = Math.min(populationOf(plan) * settings.generations, plan.genes.count);
  const journal = outputs.output && journalBeside(outputs.output);
  return withJobs(options, { total, journal }, async (run) => {
    const { changes, generations, firstFailure } = await search({ ...plan, onGeneration }, run);
    const chart = progressChart(basename(subject.file), generations, plan.goals);
    return {
      best: generations.at(-1)!.best,
      scene: await subject.vary(changes),
      goals: plan.goals.map(({ label, enough }) => ({ label, enough })),
      generations,
      firstFailure,
      written: await writeOutputs(subject, outputs, changes, chart),
    };
  });
}
