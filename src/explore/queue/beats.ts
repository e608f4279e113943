// Runs and workers renew what they keep in Redis at every beat, and measure all waits in beats.

/** In milliseconds. */
export const BEAT = 1000;

export const BEATS = {
  /** For Redis's first answer. */
  connecting: 5,
  /** Without an answer, before Redis counts as lost. Enough for it to restart. */
  silence: 10,
  /** That a worker's hold on a job outlasts the worker. Its main thread renews it, and runs no job. */
  lock: 4,
  /** That a run's keys outlast the run. Longer than `silence`, so that a short outage loses no work. */
  lease: 15,
  /** That the queue's own lists outlast their last user. They must outlive the jobs that they list. */
  lists: 30,
  /** Without a worker, before the user is told. Workers that start with the run need this long. */
  unstaffed: 2,
  /** Without a worker, before the run stops. Enough for a machine to start. */
  abandoned: 120,
};
