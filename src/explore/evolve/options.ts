import * as z from "zod/mini";
import { evolveKeys } from "../../scene/format/evolve.ts";
import { measure } from "../../scene/format/measure.ts";
import { name } from "../../schema/name.ts";
import { mustBe } from "../../schema/wording.ts";
import { pathName } from "../batches/batch.ts";
import { callback, type RunOptions } from "../jobs/options.ts";
import type { FinishedRun } from "./finished-run.ts";
import type { Generation } from "./search.ts";

/** Gives a number for a run, or null if it has none. It is called on your own thread, in order. */
export type GoalFunction = (run: FinishedRun) => number | null | Promise<number | null>;

const isFunction = (value: unknown): boolean => typeof value === "function";

const wanted = z.union([measure, z.custom<GoalFunction>(isFunction)], {
  error: ({ input }) =>
    mustBe('a measure with a "type", a formula or, from a program, a function', input),
});

/** The keys of a scene's `evolve`, and what only a program can add to them. */
export const settingsFormat = z.strictObject({
  ...evolveKeys(wanted),
  track: z._default(z.array(name), []),
});

export type EvolveSettings = z.output<typeof settingsFormat>;

export const ownOptions = z.object({
  output: z.optional(pathName),
  chart: z.optional(pathName),
  onGeneration: z.optional(callback<Generation>()),
});

/** Each key that a scene's `evolve` can have replaces that one. */
export interface EvolveOptions extends RunOptions, z.input<typeof settingsFormat> {
  /** The file for the best scene. With one, an interrupted search resumes. */
  output?: string;
  /** The file for the chart of progress: .svg or .png. Default: beside `output`, if there is one. */
  chart?: string;
  /** Called as each generation ends. */
  onGeneration?: (generation: Generation) => void;
}
