/** In milliseconds. */
export const TIMING = {
  /** How often runs and workers renew what they keep in Redis. They count their waits in beats. */
  beat: 1000,
  /** For Redis's first answer. */
  connecting: 5000,
  /** Without an answer, before Redis counts as lost. Enough for it to restart. */
  silence: 10_000,
  /** For clearing up. What is left after that expires. */
  farewell: 3000,
  /** That a worker's hold on a job outlasts the worker. Its main thread renews it, and runs no job. */
  lock: 4000,
  /** That a run's keys outlast the run. Longer than `silence`, so that a short outage loses no work. */
  lease: 15_000,
  /** That the queue's own lists outlast their last user. They must outlive the jobs that they list. */
  lists: 30_000,
  /** Without a worker, before the user is told. Workers that start with the run need this long. */
  unstaffed: 2000,
  /** Without a worker, before the run stops. Enough for a machine to start. */
  abandoned: 120_000,
};

export type Timing = Readonly<typeof TIMING>;
