export type { RunOptions } from "./jobs/options.ts";
export type { Progress } from "./jobs/progress.ts";
