import * as z from "zod/mini";
import { MAX_SHEET_ROWS } from "../formats/xlsx/sheet.ts";
import { InputError, numberIn, parse, time } from "../schema/index.ts";
import type { Simulation } from "../simulation/simulation.ts";
import { lastStepBy } from "../simulation/steps.ts";
import { BakeBudget, MAX_CLIP_POSES, MAX_FBX_POSES, MAX_TABLE_POSES } from "./bake-budget.ts";
import type { BakeFormat } from "./bake-formats.ts";
import { type Forecast, forecastOf } from "./swarms/forecast.ts";
import { ItemBudget, NODE_LIMITS } from "./swarms/item-budget.ts";

/** A simulation that may know how long it lasts, as a playing scene does. */
export type Bakeable = Simulation & { readonly duration?: number };

/** What every kind of bake takes. */
export interface BakeClipOptions {
  /** Seconds to cover, from the simulation's present state. Default: the scene's `duration`. */
  duration?: number;
  /** Frames per second. Default: the simulation's `rate`. */
  fps?: number;
  /** How far any point of a shape may stray from the simulation, in metres. Default 0.001. */
  tolerance?: number;
  /** The most morph targets that a deforming mesh gets, from 2 to 256. Default 64. */
  maxTargets?: number;
  /** Told what a file leaves out, or where it misses the tolerance. Default: `console.warn`. */
  onWarning?: (message: string) => void;
  /** Called after each frame. */
  onProgress?: (frames: { readonly done: number; readonly total: number }) => void;
  /** Stops the bake, which then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface BakePlan extends Pick<BakeClipOptions, "onProgress" | "signal"> {
  readonly fps: number;
  readonly tolerance: number;
  /** 0 for a format that has no morph animation. */
  readonly maxTargets: number;
  readonly onWarning: (message: string) => void;
  readonly frameCount: number;
  readonly budget: BakeBudget;
  /** One for each swarm. */
  readonly forecasts: readonly Forecast[];
  readonly itemBudget: ItemBudget;
}

const DEFAULT_TOLERANCE = 0.001;

const callback = z.custom((value) => typeof value === "function", "must be a function.");

export const bakeOptions = z.strictObject({
  duration: z.optional(time),
  fps: z.optional(numberIn({ min: 0.001, max: 100_000, unit: "frames per second" })),
  tolerance: z.optional(numberIn({ min: 1e-9, max: 1000, unit: "m" })),
  maxTargets: z.optional(numberIn({ min: 2, max: 256, whole: true })),
  onWarning: z.optional(callback),
  onProgress: z.optional(callback),
  signal: z.optional(z.instanceof(AbortSignal, { error: "must be an AbortSignal." })),
});

/** Checks a bake's options and its size, before anything is simulated. */
export function planBake(
  simulation: Bakeable,
  options: BakeClipOptions,
  maxPoses: number,
  { hasMorphs = false, hasNodes = false } = {},
): BakePlan {
  if (typeof simulation?.frame !== "function") {
    throw new InputError([], "a bake takes a simulation. For a scene, pass playScene(scene).");
  }
  parse(bakeOptions, options);
  const { fps = simulation.rate, tolerance = DEFAULT_TOLERANCE, onProgress, signal } = options;
  const duration = parse(time, options.duration ?? simulation.duration, ["duration"]);
  const frameCount = lastStepBy(duration, fps) + 1;
  const budget = new BakeBudget({ duration, fps, frameCount, maxPoses, hasMorphs });
  const first = simulation.frame(1);
  budget.check(first);
  const period = { start: simulation.stepCount / simulation.rate, fps, frameCount };
  const forecasts = (first.swarms ?? []).map((swarm) => forecastOf(swarm, period));
  const rowsLeft = maxPoses - frameCount * first.objects.filter(({ moves }) => moves).length;
  const itemBudget = new ItemBudget(
    hasNodes ? NODE_LIMITS : { most: Infinity, poses: rowsLeft },
    forecasts,
  );
  const maxTargets = hasMorphs ? (options.maxTargets ?? 64) : 0;
  const { onWarning = console.warn } = options;
  return {
    fps,
    tolerance,
    maxTargets,
    onWarning,
    frameCount,
    budget,
    forecasts,
    itemBudget,
    onProgress,
    signal,
  };
}

export function planFile(
  simulation: Bakeable,
  options: BakeClipOptions,
  format: BakeFormat,
): BakePlan {
  if (format === "csv") return planBake(simulation, options, MAX_TABLE_POSES);
  if (format === "xlsx") return planBake(simulation, options, MAX_SHEET_ROWS - 1);
  if (format === "fbx") return planBake(simulation, options, MAX_FBX_POSES, { hasNodes: true });
  return planBake(simulation, options, MAX_CLIP_POSES, { hasMorphs: true, hasNodes: true });
}
