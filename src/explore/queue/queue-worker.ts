import { type DeskOptions, JobDesk } from "./job-desk.ts";
import { BUILD, PREFIX, queueKey, ROSTER } from "./keys.ts";
import type { Link } from "./link.ts";
import { enrol, rosterEntry } from "./roster.ts";
import { keepQueue } from "./upkeep.ts";

/** A worker that takes jobs from a queue. */
export interface QueueWorker {
  /** The queue's address, without its user and password. */
  readonly address: string;
  /** How many jobs it runs at once. */
  readonly threads: number;
  /** Resolves once it has been closed. Rejects if Redis is lost. */
  readonly ended: Promise<void>;
  /** Finishes the jobs in hand, takes no more, and gives `ended`. */
  close(): Promise<void>;
}

/** Takes over the link and the runner, and closes them when it ends. */
export async function startWorker(link: Link, options: DeskOptions): Promise<QueueWorker> {
  const { runner, threads, onWarning } = options;
  const { pulse } = link;
  const { beat, lock } = link.timing;
  const desk = new JobDesk(link, options);
  const entry = rosterEntry(threads);
  const worker = new link.libraries.Worker(BUILD, (job) => desk.serve(job), {
    connection: link.connect(),
    prefix: PREFIX,
    concurrency: threads,
    lockDuration: lock,
    lockRenewTime: beat,
    stalledInterval: beat,
    runRetryDelay: beat,
    // In seconds. Its timer runs on after Redis is lost.
    drainDelay: 2,
    // The desk gives up a job itself, when it knows which is to blame.
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    removeOnComplete: { count: 0 },
    removeOnFail: { count: 0 },
  });
  // The link judges the connections' errors. The rest are of lost locks, whose jobs are run again.
  worker.on("error", () => {});
  worker.on("failed", (_, { message }) => onWarning(`A job could not be reported: ${message}`));

  async function shutDown(): Promise<void> {
    desk.dropAll();
    await Promise.all([worker.close(true), runner.close()]);
    await link.close(() =>
      Promise.all([
        pulse.zrem(ROSTER, entry),
        pulse.del(queueKey("stalled-check")),
        keepQueue(link),
      ]),
    );
  }

  try {
    await link.keepUp(() => Promise.all([enrol(link, entry), keepQueue(link), desk.review()]));
  } catch (error) {
    await shutDown();
    throw error;
  }
  let stop: () => void;
  const finishing = new Promise<void>((resolve) => (stop = resolve)).then(() => worker.pause());
  const ended = link.unlessBroken(finishing).finally(shutDown);
  return { address: link.shown, threads, ended, close: () => (stop(), ended) };
}
