/**
 * Each module exports `run(input, context)`, which checks its input, and is loaded on first use.
 * It may export `open(input, context)`, which only reads: a queue learns from it what to send.
 */
export const KINDS = {
  bake: () => import("../batches/bake-job.ts"),
  fix: () => import("../batches/fix-job.ts"),
  measure: () => import("../sweep/measure-job.ts"),
  check: () => import("../batches/check-job.ts"),
};

export type JobKind = keyof typeof KINDS;

type RunOf<Kind extends JobKind> = Awaited<ReturnType<(typeof KINDS)[Kind]>>["run"];
export type InputOf<Kind extends JobKind> = Parameters<RunOf<Kind>>[0];
export type ValueOf<Kind extends JobKind> = Awaited<ReturnType<RunOf<Kind>>>;
