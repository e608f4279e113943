import { clamp } from "../../math/index.ts";
import { InputError } from "../../schema/index.ts";
import type { RunTasks } from "../jobs/run-jobs.ts";
import type { Subject } from "../subject.ts";
import { measureJob, type RunResult } from "../sweep/measure-job.ts";
import { finishedRun } from "./finished-run.ts";
import type { Candidate, Genes } from "./genes.ts";
import { blameGoal, compareVerdicts, type Goal, judge, measuresFor, type Trial } from "./goals.ts";
import type { EvolveSettings } from "./options.ts";
import { Population } from "./population.ts";

/** Where a search stands after one generation. */
export interface Generation {
  /** From 1. */
  readonly number: number;
  /** The best run of this generation and all before it. */
  readonly best: Trial;
  /** The median score of this generation, or null if no run had a value for every goal. */
  readonly median: number | null;
  /** How many runs there have been so far. */
  readonly runs: number;
  /** How many of them failed, as when a value made the scene invalid. */
  readonly failed: number;
}

export interface SearchPlan {
  readonly subject: Subject;
  readonly settings: EvolveSettings;
  readonly genes: Genes;
  readonly goals: readonly Goal[];
  readonly onGeneration?: (generation: Generation) => void;
}

export interface Found {
  readonly changes: Candidate["changes"];
  readonly generations: readonly Generation[];
  readonly firstFailure: InputError | undefined;
}

export const populationOf = ({ settings, genes }: SearchPlan): number =>
  settings.population ?? clamp(3 * genes.ordered.length, 20, 100);

function medianOf(trials: readonly (Trial | undefined)[]): number | null {
  const scores = trials.flatMap((trial) =>
    trial && !trial.goals.includes(null) ? trial.score : [],
  );
  scores.sort((a, b) => a - b);
  return scores.length > 0
    ? (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2
    : null;
}

/** Runs candidates, and judges them in order. */
class Trials {
  runs = 0;
  failed = 0;
  firstFailure: InputError | undefined;
  readonly #plan: SearchPlan;
  readonly #run: RunTasks;
  /** By values. Where those are from lists and steps, the same come up again and again. */
  readonly #known = new Map<string, Trial | undefined>();

  constructor(plan: SearchPlan, run: RunTasks) {
    [this.#plan, this.#run] = [plan, run];
  }

  /** Undefined for one that failed. */
  async of(candidates: readonly Candidate[]): Promise<(Trial | undefined)[]> {
    const { subject, settings, goals, genes } = this.#plan;
    if (genes.count === Infinity) this.#known.clear();
    const measures = measuresFor(goals, settings.measures);
    const track = goals.some(({ wanted }) => typeof wanted === "function")
      ? settings.track
      : undefined;
    const keys = candidates.map(({ values }) => JSON.stringify(values));
    const tasks = [...new Map(keys.map((key, i) => [key, candidates[i]]))]
      .filter(([key]) => !this.#known.has(key))
      .map(([key, { values, changes }]) => ({
        key,
        values,
        job: measureJob(subject, { changes, measures, track }),
      }));
    for await (const outcome of this.#run(tasks)) {
      const { key, values } = outcome.task;
      this.runs++;
      if ("value" in outcome) {
        this.#known.set(key, await this.#judge(values, Object.keys(measures), outcome.value));
        continue;
      }
      this.#known.set(key, undefined);
      this.failed++;
      this.firstFailure ??= blameGoal(outcome.error, goals) as InputError;
    }
    return keys.map((key) => this.#known.get(key));
  }

  #judge(values: Trial["values"], names: string[], result: RunResult): Promise<Trial> {
    const { goals, settings } = this.#plan;
    const measured = Object.fromEntries(names.map((name, i) => [name, result.measures[i]]));
    const measures = Object.fromEntries(
      Object.keys(settings.measures).map((name) => [name, measured[name]]),
    );
    return judge(goals, measured, finishedRun(values, measures, result.states));
  }
}

/** Breeds generations until a run has enough, all candidates have been tried, or they run out. */
export async function search(plan: SearchPlan, run: RunTasks): Promise<Found> {
  const { settings, genes, onGeneration } = plan;
  const size = populationOf(plan);
  const population = new Population({
    ...genes,
    compare: compareVerdicts,
    size,
    seed: settings.seed,
  });
  const trials = new Trials(plan, run);
  const generations: Generation[] = [];
  let best: Trial | undefined;
  let changes: Found["changes"] = [];
  do {
    const candidates = population.children.map(genes.express);
    const results = await trials.of(candidates);
    results.forEach((trial, i) => {
      if (compareVerdicts(trial, best) < 0) [best, changes] = [trial, candidates[i].changes];
    });
    if (!best) {
      const { path, reason, place } = trials.firstFailure!;
      throw new InputError(path, `${reason} Every run of the first generation failed.`, place);
    }
    population.advance(results);
    const { runs, failed } = trials;
    generations.push({
      number: generations.length + 1,
      best,
      median: medianOf(results),
      runs,
      failed,
    });
    onGeneration?.(generations.at(-1)!);
  } while (!best.enough && generations.length < settings.generations && trials.runs < genes.count);
  return { changes, generations, firstFailure: trials.firstFailure };
}
