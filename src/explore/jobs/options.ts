import * as z from "zod/mini";
import { numberIn } from "../../schema/numbers.ts";
import type { Progress } from "./progress.ts";

/** Where many runs take place, and how they are followed. None of these changes a result. */
export interface RunOptions {
  /** How many threads. Default: one for each core. */
  workers?: number;
  /** A Redis address, such as `redis://host:6379`, from which `aplomb worker` takes the jobs. */
  queue?: string;
  /** The seconds after which one job is stopped, and fails. Default: 600 for a module, else none. */
  timeout?: number;
  /** Stops the run, which can be resumed. */
  signal?: AbortSignal;
  /** Called at the start, and as each job ends. */
  onProgress?: (progress: Progress) => void;
  /** Told when a queue has no worker, or has workers of another build. Default: `console.warn`. */
  onWarning?: (message: string) => void;
}

export const callback = <Told>() =>
  z.custom<(told: Told) => void>((value) => typeof value === "function", "must be a function.");

export const runOptionKeys = {
  workers: z.optional(numberIn({ min: 1, max: 256, whole: true })),
  queue: z.optional(z.string()),
  timeout: z.optional(numberIn({ min: 0.001, max: 1e6, unit: "s" })),
  signal: z.optional(
    z.custom<AbortSignal>((value) => value instanceof AbortSignal, "must be an AbortSignal."),
  ),
  onProgress: z.optional(callback<Progress>()),
  onWarning: z.optional(callback<string>()),
};
