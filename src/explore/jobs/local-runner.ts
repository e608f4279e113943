import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { MessageChannel } from "node:worker_threads";
import { Piscina } from "piscina";
import type { Job, JobResult } from "./job.ts";
import type { Runner } from "./runner.ts";
import type { Assignment } from "./thread.ts";

/** Found from the package's root, which is the same for the source and for the bundle. */
const threadFile = (): string =>
  join(
    dirname(createRequire(import.meta.url).resolve("aplomb/package.json")),
    "dist/job-thread.js",
  );

/** Users' code may never return. A job of data always ends, however long it takes. */
const MODULE_TIMEOUT = 600;

export interface LocalRunnerOptions {
  workers?: number;
  /** Seconds that one job may take. */
  timeout?: number;
  /** Whether jobs may read the disk and run modules. */
  trusted: boolean;
}

export interface JobTerms {
  /** In place of the runner's own. */
  timeout?: number;
  /** Stops the job, whose result then means nothing. */
  signal?: AbortSignal;
}

export interface LocalRunner extends Runner {
  run(job: Job, terms?: JobTerms): Promise<JobResult>;
}

function startPool(
  threads: number,
  onStall: (error: unknown) => void,
): Piscina<Assignment, JobResult> {
  const pool = new Piscina({
    filename: threadFile(),
    minThreads: 0,
    maxThreads: threads,
    idleTimeout: Infinity,
    // This process's own flags, such as --input-type, may stop a thread from starting.
    execArgv: [],
    recordTiming: false,
  });
  // A thread that dies in a job fails that job, and one that dies between jobs is replaced. But jobs
  // would wait for ever for one that cannot start.
  return pool.on("error", (error: unknown) => pool.queueSize > 0 && onStall(error));
}

/** The time runs from when a thread tells `clock` that it has started. */
function timerFor(seconds: number, limit: AbortController) {
  const { port1: listener, port2: clock } = new MessageChannel();
  let timer: NodeJS.Timeout | undefined;
  listener.once("message", () => (timer = setTimeout(() => limit.abort(), seconds * 1000)));
  function stop(): void {
    listener.removeAllListeners().close();
    clearTimeout(timer);
  }
  return { clock, stop };
}

/** Runs jobs on threads. One that crashes its thread or never ends fails alone. */
export function localRunner(options: LocalRunnerOptions): LocalRunner {
  const { workers = availableParallelism(), trusted } = options;
  const stall = new AbortController();
  const onStall = (error: unknown): void => {
    stall.abort(error);
    for (const pool of pools) void pool.destroy();
  };
  const shared = startPool(workers, onStall);
  const pools = new Set([shared]);
  // Jobs wait here and not in the pool, so that a job's time runs only while the job does.
  const waiting: (() => void)[] = [];
  let free = workers;

  async function runNow(
    job: Job,
    { timeout = options.timeout, signal }: JobTerms,
  ): Promise<JobResult> {
    stall.signal.throwIfAborted();
    const pool = job.alone ? startPool(1, onStall) : shared;
    pools.add(pool);
    const seconds = timeout ?? (job.module === undefined ? undefined : MODULE_TIMEOUT);
    const limit = new AbortController();
    signal?.addEventListener("abort", () => limit.abort());
    const { clock, stop } = seconds ? timerFor(seconds, limit) : {};
    try {
      const transferList = clock && [clock];
      return await pool.run({ job, trusted, clock }, { signal: limit.signal, transferList });
    } catch (error) {
      stall.signal.throwIfAborted();
      const reason = limit.signal.aborted
        ? `it was stopped after ${seconds} s. If it needs longer, give "timeout".`
        : causeOfDeath(error);
      return { failure: { path: [], reason } };
    } finally {
      stop?.();
      if (pool !== shared && pools.delete(pool)) await pool.destroy();
    }
  }

  return {
    // A job is ready for each thread, while the results of those before it are written.
    capacity: 2 * workers + 2,
    async run(job, terms = {}) {
      if (free > 0) free--;
      else await new Promise<void>((resolve) => waiting.push(resolve));
      try {
        return await runNow(job, terms);
      } finally {
        const next = waiting.shift();
        if (next) next();
        else free++;
      }
    },
    async close() {
      const open = [...pools];
      pools.clear();
      waiting.length = 0;
      await Promise.all(open.map((pool) => pool.destroy()));
    },
  };
}

function causeOfDeath(error: unknown): string {
  const { code, message = String(error) } = Object(error) as NodeJS.ErrnoException;
  if (code === "ERR_WORKER_OUT_OF_MEMORY") return "it ran out of memory.";
  return `it stopped its thread (${message}).`;
}
