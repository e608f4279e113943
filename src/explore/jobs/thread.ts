// What each thread of the pool runs. It is an entry of the bundle.
import type { Job, JobResult } from "./job.ts";
import { runJob } from "./run-job.ts";

export interface Assignment {
  readonly job: Job;
  readonly trusted: boolean;
}

export default function serve({ job, trusted }: Assignment): Promise<JobResult> {
  return runJob(job, { trusted });
}
