import { InputError } from "../../schema/input-error.ts";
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

export async function openRunner(options: RunOptions): Promise<Runner> {
  const { workers, queue, timeout } = options;
  if (queue !== undefined) {
    if (workers !== undefined) {
      throw new InputError(
        ["workers"],
        'does not go with "queue", whose workers choose their own.',
      );
    }
    const { QueueRunner } = await import("../queue/queue-runner.ts");
    return QueueRunner.open(queue, options);
  }
  const { localRunner } = await import("./local-runner.ts");
  return localRunner({ workers, timeout, trusted: true });
}
