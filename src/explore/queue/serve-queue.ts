import { availableParallelism } from "node:os";
import * as z from "zod/mini";
import { parse } from "../../schema/parse.ts";
import { runOptionKeys } from "../jobs/options.ts";
import type { QueueWorker } from "./queue-worker.ts";

/** Where a worker takes its jobs from, and how many at once. */
export interface ServeQueueOptions {
  /** A Redis address, such as `redis://host:6379`. */
  queue: string;
  /** How many threads. Default: one for each core. */
  workers?: number;
  /** Told of a job that is run again, or whose result Redis refused. Default: `console.warn`. */
  onWarning?: (message: string) => void;
}

const serveQueueOptions = z.strictObject({
  queue: z.string(),
  workers: runOptionKeys.workers,
  onWarning: runOptionKeys.onWarning,
});

/**
 * Runs the jobs that sweeps, evolutions and batches send to a queue, as `aplomb worker` does.
 *
 * @example
 * const worker = await serveQueue({ queue: "redis://farm:6379" });
 * await worker.ended;
 */
export async function serveQueue(options: ServeQueueOptions): Promise<QueueWorker> {
  const settings = parse(serveQueueOptions, options);
  const { queue, workers: threads = availableParallelism(), onWarning = console.warn } = settings;
  const [{ Link }, { startWorker }, { localRunner }] = await Promise.all([
    import("./link.ts"),
    import("./queue-worker.ts"),
    import("../jobs/local-runner.ts"),
  ]);
  const link = await Link.open(queue);
  const runner = localRunner({ workers: threads, trusted: false });
  return startWorker(link, { runner, threads, onWarning });
}
