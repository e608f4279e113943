import { dirname } from "node:path";
import * as z from "zod/mini";
import { isSameFile, removePartials } from "../../disk/replace-file.ts";
import { InputError } from "../../schema/input-error.ts";
import { parse } from "../../schema/parse.ts";
import { hashOf } from "./files.ts";
import { inOrder } from "./in-order.ts";
import type { Job, Stamp } from "./job.ts";
import { Journal, keyOf } from "./journal.ts";
import type { JobKind, ValueOf } from "./kinds.ts";
import { runOptionKeys, type RunOptions } from "./options.ts";
import { areUnchanged, nameOutputs, type Replaces, vetOutputs, writeOutputs } from "./outputs.ts";
import { countProgress } from "./progress.ts";
import { gatherFiles, runJob, stampsOf } from "./run-job.ts";
import { openRunner, type Runner } from "./runner.ts";

export interface Task<Kind extends JobKind = JobKind> {
  readonly job: Job<Kind>;
  /** Where its outputs go: a path, to which each adds its ending. Missing folders are made. */
  readonly output?: string;
  /** What its outputs may replace. Default "others": any file that the job did not read. */
  readonly replaces?: Replaces;
  /** Makes it fail without being run. */
  readonly error?: InputError;
}

export type Outcome<Each extends Task = Task> =
  | { task: Each; value: ValueOf<Each["job"]["kind"]>; written: string[] }
  | { task: Each; error: InputError };

/** Takes tasks as there is room for them, and gives their outcomes in the same order. */
export type RunTasks = <Each extends Task>(
  tasks: Iterable<Each> | AsyncIterable<Each>,
) => AsyncIterable<Outcome<Each>>;

export interface RunPlan {
  /** How many jobs there will be, at most. */
  readonly total: number;
  /** The file that lets an interrupted run resume. It is removed when `work` returns. */
  readonly journal?: string;
}

/** Opens the workers that `options` ask for, for as long as `work` takes. */
export async function withJobs<Result>(
  options: RunOptions,
  plan: RunPlan,
  work: (run: RunTasks) => Promise<Result>,
): Promise<Result> {
  const { queue, signal, onProgress } = parse(z.object(runOptionKeys), options);
  const journal = plan.journal === undefined ? undefined : await Journal.open(plan.journal);
  const count = countProgress(plan.total, onProgress);
  const runner = await openRunner(options);
  const site: Site = { runner, journal, isRemote: queue !== undefined, isOpen: true };
  const underWay = new Set<Promise<unknown>>();

  async function settle<Each extends Task>(task: Each): Promise<Outcome<Each>> {
    if (site.isRemote && task.job.module !== undefined) throw refusalOfCode(task.job.module);
    const key = journal ? keyOf(task.job, task.output) : "";
    const earlier = await recall(task, key, site);
    const outcome = earlier ?? (await perform(task, key, site, underWay));
    if (site.isOpen) count(earlier ? "resumed" : "error" in outcome ? "failed" : "ran");
    return outcome;
  }

  let finished = false;
  try {
    const capacity = (): number => runner.capacity;
    const result = await work((tasks) => inOrder(tasks, settle, { capacity, signal }));
    finished = true;
    return result;
  } finally {
    site.isOpen = false;
    await Promise.allSettled(underWay);
    journal?.close({ finished });
    await runner.close();
  }
}

export function refusalOfCode(module: string): InputError {
  const reason = `a queue carries data, never code, so this module runs on local workers only. Leave out the queue, or write the scene as JSON.`;
  return new InputError([], reason, module);
}

interface Site {
  readonly runner: Runner;
  readonly journal: Journal | undefined;
  readonly isRemote: boolean;
  /** Once it is not, results that still come in are dropped. */
  isOpen: boolean;
}

async function recall<Each extends Task>(
  task: Each,
  key: string,
  { journal }: Site,
): Promise<Outcome<Each> | undefined> {
  const entry = journal?.find(key);
  if (!entry) return undefined;
  const written = entry.written.map(([file]) => file);
  // A source that the job replaced is not as it was, and must not be worked on twice.
  const kept = entry.sources.filter(
    ([source]) => !(task.replaces === "all" && written.some((file) => isSameFile(source, file))),
  );
  if (!(await areUnchanged([...kept, ...entry.written]))) {
    if (written.length > 0) removePartials(dirname(written[0]), key);
    return undefined;
  }
  return { task, value: entry.value as ValueOf<Each["job"]["kind"]>, written };
}

/** @param underWay Gains the writing of the outputs, which the end of a run must wait for. */
async function perform<Each extends Task>(
  task: Each,
  key: string,
  site: Site,
  underWay: Set<Promise<unknown>>,
): Promise<Outcome<Each>> {
  const fail = (error: unknown): Outcome<Each> => {
    if (error instanceof InputError) return { task, error };
    throw error;
  };
  if (task.error) return fail(task.error);
  const { isRemote, runner } = site;
  const files = task.job.files ?? (isRemote ? await gatherFiles(task.job) : undefined);
  const job = files ? { ...task.job, files } : task.job;
  if (!site.isOpen) throw new Error("The run has ended.");
  // Only this machine can say why it cannot read a file, or that the job does without it.
  const result = await (isRemote && !files ? runJob(job, { trusted: true }) : runner.run(job));
  if (!site.isOpen) throw new Error("The run has ended.");
  if ("failure" in result) {
    const { path, reason, place } = result.failure;
    return fail(new InputError(path, reason, place));
  }
  const value = result.value as ValueOf<Each["job"]["kind"]>;
  const sources = job.files ? stampsOf(job.files) : result.sources;
  const keeping = (async () => {
    const outputs = task.output === undefined ? [] : nameOutputs(task.output, result.outputs);
    vetOutputs(outputs, task.replaces, sources);
    const written = outputs.map(({ file, bytes }): Stamp => [file, hashOf(bytes)]);
    // Recorded first, so that no kill leaves a replaced input that the journal knows nothing of.
    site.journal?.record(key, { value, sources: task.job.files ? [] : sources, written });
    await writeOutputs(outputs, key);
    return { task, value, written: written.map(([file]) => file) };
  })();
  underWay.add(keeping);
  return keeping.catch(fail).finally(() => underWay.delete(keeping));
}
