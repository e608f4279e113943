import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { InputError, quote } from "../../schema/input-error.ts";
import type { Job, JobResult } from "../jobs/job.ts";
import type { RunOptions } from "../jobs/options.ts";
import type { Runner } from "../jobs/runner.ts";
import { BUILD, leaseKey, PREFIX, queueKey, resultsKey } from "./keys.ts";
import { Link } from "./link.ts";
import { isTooLarge, readReport, tooLarge, writeOrder } from "./messages.ts";
import { Staff } from "./roster.ts";
import { SentFiles } from "./sent-files.ts";
import type { Timing } from "./timing.ts";
import { keepQueue } from "./upkeep.ts";

/** A restart of Redis, or a long sleep of this machine, costs a job one or two of these. */
const MAX_SENDINGS = 8;

type QueueOptions = Pick<RunOptions, "timeout" | "onWarning">;

/** A job that has no result yet. */
interface Ticket {
  readonly number: number;
  readonly job: Job;
  readonly resolve: (result: JobResult) => void;
  readonly reject: (error: unknown) => void;
  sendings: number;
  /** Whether Redis has said that it has the latest sending. */
  isQueued: boolean;
}

/** Sends jobs through BullMQ to `aplomb worker`. Several runs may share a queue. */
export class QueueRunner implements Runner {
  readonly #id = crypto.randomUUID();
  readonly #link: Link;
  readonly #outbox: Redis;
  readonly #queue: Queue<string>;
  readonly #files: SentFiles;
  readonly #staff: Staff;
  readonly #timeout: number | undefined;
  readonly #lease: number;
  readonly #tickets = new Map<number, Ticket>();
  #issued = 0;
  #isClosed = false;

  private constructor(link: Link, { timeout, onWarning = console.warn }: QueueOptions) {
    this.#link = link;
    this.#timeout = timeout;
    this.#lease = link.timing.lease;
    this.#outbox = link.connect();
    this.#files = new SentFiles(this.#outbox, this.#id, this.#lease);
    this.#staff = new Staff(link, onWarning);
    this.#queue = new link.libraries.Queue<string>(BUILD, {
      connection: this.#outbox,
      prefix: PREFIX,
      skipMetasUpdate: true,
    });
    // The link judges the connection's errors.
    this.#queue.on("error", () => {});
    link.broken.addEventListener("abort", () => {
      for (const { reject } of this.#tickets.values()) reject(link.broken.reason);
    });
  }

  static async open(queue: string, options: QueueOptions, timing?: Timing): Promise<Runner> {
    const link = await Link.open(queue, timing);
    const runner = new QueueRunner(link, options);
    try {
      await link.keepUp(() => runner.#renew());
    } catch (error) {
      await runner.close();
      throw error;
    }
    runner.#collect(link.connect()).catch(link.fail);
    return runner;
  }

  /** A job waits for each thread, and a few for a worker that is about to join. */
  get capacity(): number {
    return 2 * this.#staff.threads + 8;
  }

  async run(job: Job): Promise<JobResult> {
    this.#link.broken.throwIfAborted();
    const large = Object.entries(job.files ?? {}).find(([, bytes]) => isTooLarge(bytes));
    if (large) return tooLarge(quote(large[0]));
    return new Promise((resolve, reject) => {
      const ticket = { number: this.#issued++, job, resolve, reject, sendings: 0, isQueued: false };
      this.#tickets.set(ticket.number, ticket);
      this.#send(ticket).catch(this.#link.fail);
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#link.close(async () => {
      // Workers drop the jobs that they hold once the lease is gone.
      await this.#outbox.del(leaseKey(this.#id), resultsKey(this.#id), ...this.#files.keys);
      const tickets = [...this.#tickets.values()];
      await Promise.all(tickets.map((ticket) => this.#queue.remove(this.#jobId(ticket))));
      await keepQueue(this.#link);
    });
  }

  #jobId({ number, sendings }: Ticket): string {
    return `${this.#id}-${number}-${sendings}`;
  }

  async #send(ticket: Ticket): Promise<void> {
    ticket.isQueued = false;
    if (++ticket.sendings > MAX_SENDINGS) {
      const reason = `Redis at ${this.#link.shown} keeps losing jobs or their results. Give it more memory, and set its maxmemory-policy to noeviction.`;
      throw new InputError(["queue"], reason);
    }
    const { job, number } = ticket;
    const jobId = this.#jobId(ticket);
    await this.#files.send(job);
    if (this.#isClosed) return;
    const order = writeOrder(job, { run: this.#id, ticket: number, timeout: this.#timeout });
    await this.#queue.add(job.kind, order, { jobId });
    await this.#outbox.pexpire(queueKey(jobId), this.#lease);
    ticket.isQueued = true;
  }

  /** All that a run has in Redis expires, so that one that is killed leaves nothing. */
  async #renew(): Promise<void> {
    const { pulse, fail } = this.#link;
    const tickets = [...this.#tickets.values()];
    this.#files.keepOnlyFor(tickets.map(({ job }) => job)).catch(fail);
    const jobs = tickets.map((ticket) => queueKey(this.#jobId(ticket)));
    const keys = [resultsKey(this.#id), ...this.#files.keys, ...jobs];
    await Promise.all([
      pulse.set(leaseKey(this.#id), "", "PX", this.#lease),
      ...keys.map((key) => pulse.pexpire(key, this.#lease)),
      keepQueue(this.#link),
      this.#staff.count({ isNeeded: tickets.length > 0 }),
    ]);
  }

  async #collect(inbox: Redis): Promise<void> {
    const { beat } = this.#link.timing;
    const key = resultsKey(this.#id);
    let lastAudit = performance.now();
    while (!this.#isClosed) {
      const first = await inbox.blpopBuffer(key, beat / 1000);
      if (first) this.#receive(first[1]);
      const isDue = performance.now() - lastAudit >= beat;
      if (isDue) lastAudit = performance.now();
      const gone = isDue ? await this.#ticketsGone(inbox) : [];
      for (const bytes of (await inbox.lpopBuffer(key, 2 * this.#tickets.size + 1)) ?? []) {
        this.#receive(bytes);
      }
      // A worker reports before it lets go of a job, so these have been lost.
      const lost = gone.filter(({ number }) => this.#tickets.has(number));
      if (lost.length > 0) this.#files.doubt();
      for (const ticket of lost) this.#send(ticket).catch(this.#link.fail);
    }
  }

  async #ticketsGone(inbox: Redis): Promise<Ticket[]> {
    const queued = [...this.#tickets.values()].filter(({ isQueued }) => isQueued);
    const found = await Promise.all(
      queued.map((ticket) => inbox.exists(queueKey(this.#jobId(ticket)))),
    );
    return queued.filter((_, index) => !found[index]);
  }

  /** A job may be reported twice, if its worker was given up too early. */
  #receive(bytes: Buffer): void {
    const report = readReport(bytes);
    if (!report) return;
    this.#tickets.get(report.ticket)?.resolve(report.result);
    this.#tickets.delete(report.ticket);
  }
}
