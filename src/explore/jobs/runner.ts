import type { Job, JobResult } from "./job.ts";
import type { RunOptions } from "./options.ts";

/** Somewhere to run jobs. */
export interface Runner {
  /** How many jobs to keep under way, so that no worker waits. */
  readonly capacity: number;
  /** Rejects only if no job can be run any more. A job that fails has a result. */
  run(job: Job): Promise<JobResult>;
  /** Abandons the jobs that are under way. */
  close(): Promise<void>;
}

export async function openRunner({ workers, timeout }: RunOptions): Promise<Runner> {
  const { localRunner } = await import("./local-runner.ts");
  return localRunner({ workers, timeout, trusted: true });
}
