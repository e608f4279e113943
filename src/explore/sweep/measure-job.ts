import * as z from "zod/mini";
import { COSTED_FORMATS } from "../../scene/bake-formats.ts";
import { measures } from "../../scene/format/measure.ts";
import { SCENE_LIMITS } from "../../scene/limits.ts";
import { playScene } from "../../scene/player.ts";
import { parse } from "../../schema/index.ts";
import { bakeQualityKeys } from "../batches/bake-settings.ts";
import type { Job, JobContext } from "../jobs/job.ts";
import { type Measured, Recorder } from "../measures/recorder.ts";
import { recordStates, type States } from "../measures/states.ts";
import type { Subject } from "../subject.ts";
import type { Change } from "../values/changes.ts";
import { openVariants, type SceneOrigin, type Variants } from "../variants.ts";

const changeFormat = z.strictObject({
  path: z
    .array(z.union([z.string(), z.int().check(z.minimum(0))]))
    .check(z.maxLength(SCENE_LIMITS.nesting)),
  value: z.unknown(),
});

const inputFormat = z.strictObject({
  file: z.string(),
  isData: z.boolean(),
  changes: z.array(changeFormat),
  measures,
  track: z.optional(z.array(z.string())),
  bake: z.optional(z.strictObject({ format: z.enum(COSTED_FORMATS), ...bakeQualityKeys })),
});

/** One run of a scene. */
export interface RunOrder extends Pick<z.input<typeof inputFormat>, "measures" | "track" | "bake"> {
  readonly changes: readonly Change[];
}

export interface RunResult {
  /** In the order of their names. */
  readonly measures: Measured[];
  /** Only if `track` was given. */
  readonly states?: States;
  /** Of the bake. */
  readonly warnings: string[];
}

export function measureJob(
  { file, isData, files, module }: Subject,
  order: RunOrder,
): Job<"measure"> {
  const input = { file, isData, ...order };
  // A module may keep state of its own, which one run must not hand to the next.
  return { kind: "measure", input, files, module, alone: module !== undefined };
}

/** The scene of this thread's latest job. The next job most likely has the same. */
let kept: { key: string; files: Map<string, Uint8Array>; variants: Variants } | undefined;

async function holdsSame(files: Map<string, Uint8Array>, { read }: JobContext): Promise<boolean> {
  for (const [file, before] of files) {
    const bytes = await read(file).catch(() => undefined);
    if (!bytes || Buffer.compare(bytes, before) !== 0) return false;
  }
  return true;
}

async function variantsOf(origin: SceneOrigin, context: JobContext): Promise<Variants> {
  const key = JSON.stringify([origin, context.mayImport]);
  const earlier = kept;
  if (earlier?.key === key && (await holdsSame(earlier.files, context))) return earlier.variants;
  const files = new Map<string, Uint8Array>();
  const read: JobContext["read"] = async (file) =>
    files.set(file, await context.read(file)).get(file)!;
  const variants = await openVariants(origin, { read, mayImport: context.mayImport });
  kept = { key, files, variants };
  return variants;
}

export async function run(input: SceneOrigin & RunOrder, context: JobContext): Promise<RunResult> {
  const { file, isData, changes, measures, track, bake: options } = parse(inputFormat, input);
  const variants = await variantsOf({ file, isData }, context);
  const player = playScene(await variants.vary(changes, context.read));
  const recorder = new Recorder(player, measures);
  const finishStates = track && recordStates(player, track);
  const warnings: string[] = [];
  if (options) {
    const [{ bakeTo }, { outputsOf }] = await Promise.all([
      import("../../scene/bake-to.ts"),
      import("../batches/bake-job.ts"),
    ]);
    const onWarning = (message: string): void => void warnings.push(message);
    await bakeTo(outputsOf(context.write), player, { ...options, onWarning });
  }
  const result = { measures: recorder.finish(), states: finishStates?.(), warnings };
  player.world.retire();
  return result;
}
