// What each thread of the pool runs. It is an entry of the bundle.
import type { MessagePort } from "node:worker_threads";
import type { Job, JobResult } from "./job.ts";
import { runJob } from "./run-job.ts";

export interface Assignment {
  readonly job: Job;
  readonly trusted: boolean;
  /** Told when the job itself starts, so that the thread's own start is not counted against it. */
  readonly clock?: MessagePort;
}

export default function serve({ job, trusted, clock }: Assignment): Promise<JobResult> {
  return runJob(job, { trusted, onStart: () => clock?.postMessage("start") });
}
