/** Many runs, on local cores or through a queue: sweeps, evolution and batches. Node only. */
export type { FixedAnimation } from "../formats/fix-file.ts";
export type { RunOptions } from "./jobs/options.ts";
export type { Progress } from "./jobs/progress.ts";
export { sweep, type SweepOptions } from "./sweep/sweep.ts";
export type { SweepRow } from "./sweep/table.ts";
export { bakeFiles, type BakeFilesOptions, type BakeResult } from "./batches/bake-files.ts";
export { checkFiles, type CheckFilesOptions } from "./batches/check-files.ts";
export { fixFiles, type FixFilesOptions, type FixResult } from "./batches/fix-files.ts";
export type { QueueWorker } from "./queue/queue-worker.ts";
export { serveQueue, type ServeQueueOptions } from "./queue/serve-queue.ts";
export { type Evolution, evolve } from "./evolve/evolve.ts";
export type { FinishedRun, ObjectState } from "./evolve/finished-run.ts";
export type { EvolveOptions, GoalFunction } from "./evolve/options.ts";
export type { Trial } from "./evolve/goals.ts";
export type { Generation } from "./evolve/search.ts";
