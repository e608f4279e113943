import type { Job as QueuedJob } from "bullmq";
import type { Redis } from "ioredis";
import { InputError } from "../../schema/input-error.ts";
import type { Job, JobResult } from "../jobs/job.ts";
import type { LocalRunner } from "../jobs/local-runner.ts";
import { FetchedFiles } from "./fetched-files.ts";
import { leaseKey, resultsKey } from "./keys.ts";
import type { Link } from "./link.ts";
import { type Order, readOrder, writeReport } from "./messages.ts";
import { Turns } from "./turns.ts";

/**
 * A worker that dies takes all its jobs with it. One that has lost this many workers runs with no
 * other beside it, so that a further death can be laid at its door.
 */
const DEATHS_TO_SUSPECT = 2;

/** Kept as a job's progress, which outlives the worker. */
const RAN_ALONE = 1;

export interface DeskOptions {
  readonly runner: LocalRunner;
  readonly threads: number;
  readonly onWarning: (message: string) => void;
}

/** What a worker does with each job that BullMQ hands it. */
export class JobDesk {
  readonly #link: Link;
  readonly #options: DeskOptions;
  /** Transfers would hold up the renewal of locks on BullMQ's connection. */
  readonly #redis: Redis;
  readonly #files: FetchedFiles;
  readonly #turns = new Turns();
  /** The run of each job in hand. */
  readonly #inHand = new Map<AbortController, string>();
  #idleFor = 0;

  constructor(link: Link, options: DeskOptions) {
    this.#link = link;
    this.#options = options;
    this.#redis = link.connect();
    this.#files = new FetchedFiles(this.#redis, 2 * options.threads);
  }

  /** A job that ends with no report is sent again by its run, if that still wants it. */
  async serve(queued: QueuedJob): Promise<void> {
    const order = readOrder(queued.data);
    if (!order) return;
    this.#idleFor = 0;
    const dropping = new AbortController();
    this.#inHand.set(dropping, order.run);
    const alone = queued.stalledCounter >= DEATHS_TO_SUSPECT;
    try {
      await this.#turns.take(() => this.#attempt(queued, order, dropping.signal), { alone });
    } finally {
      this.#inHand.delete(dropping);
    }
  }

  /** Once a beat: stops the jobs of runs that have ended. */
  async review(): Promise<void> {
    const { beat, lease } = this.#link.timing;
    if ((this.#idleFor += beat) >= lease) this.#files.forget();
    const checks = [...this.#inHand].map(async ([dropping, run]) => {
      if (!(await this.#link.pulse.exists(leaseKey(run)))) dropping.abort();
    });
    await Promise.all(checks);
  }

  /** Their threads are about to be ended, which is no fault of theirs and must not be reported. */
  dropAll(): void {
    for (const dropping of this.#inHand.keys()) dropping.abort();
  }

  async #attempt(queued: QueuedJob, order: Order, signal: AbortSignal): Promise<void> {
    const { runner, onWarning } = this.#options;
    const deaths = queued.stalledCounter;
    if (queued.progress === RAN_ALONE) {
      const reason = `its worker died each of ${deaths} times, the last with no other job. It may need more memory than a worker has.`;
      return this.#report(order, { failure: { path: [], reason } });
    }
    const [isWanted, files] = await Promise.all([
      this.#redis.exists(leaseKey(order.run)),
      this.#files.of(order),
    ]);
    if (!isWanted || !files || signal.aborted) return;
    if (deaths > 0) onWarning("Running a job again, whose worker was lost.");
    if (deaths >= DEATHS_TO_SUSPECT) await queued.updateProgress(RAN_ALONE);
    // The thread checks the kind, and the kind its input.
    const job = { kind: order.kind, input: order.input, files } as Job;
    const result = await runner.run(job, { timeout: order.timeout, signal }).catch((error) => {
      // To stay would be to take every job from the workers that can run it.
      this.#link.fail(new InputError([], `This worker cannot start a thread: ${error}`));
    });
    if (result && !signal.aborted) await this.#report(order, result);
  }

  async #report({ run, ticket }: Order, result: JobResult): Promise<void> {
    const key = resultsKey(run);
    const [, , isWanted] = await Promise.all([
      this.#redis.rpush(key, writeReport({ ticket, result })),
      this.#redis.pexpire(key, this.#link.timing.lease),
      this.#redis.exists(leaseKey(run)),
    ]);
    if (!isWanted) await this.#redis.del(key);
  }
}
