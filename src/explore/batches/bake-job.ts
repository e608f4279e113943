import * as z from "zod/mini";
import { openScene } from "../../disk/open-scene.ts";
import { bakeCost, type BakeCost } from "../../scene/bake-cost.ts";
import { bakeTo, type Destination } from "../../scene/bake-to.ts";
import { placeInScene } from "../../scene/place-in-scene.ts";
import { playScene } from "../../scene/player.ts";
import type { Scene } from "../../scene/scene.ts";
import { parse } from "../../schema/parse.ts";
import type { JobContext } from "../jobs/job.ts";
import { type BakeSettings, bakeSettingKeys } from "./bake-settings.ts";

export interface BakeInput extends BakeSettings {
  readonly file: string;
}

export interface BakeValue {
  /** The forecast of its size, and its number of `frames`. */
  readonly cost: BakeCost;
  readonly warnings: readonly string[];
}

const inputSchema = z.strictObject({ file: z.string(), ...bakeSettingKeys });

/** A job's outputs, named as a bake of one scene names its files. */
export function outputsOf(write: JobContext["write"]): Destination {
  return {
    async files(files) {
      for (const { ending, chunks } of files) await write(ending, chunks);
    },
    async frames(files) {
      let frame = 0;
      for await (const bytes of files)
        await write(`_${`${frame++}`.padStart(4, "0")}.ply`, [bytes]);
    },
  };
}

export function open({ file }: BakeInput, context: Omit<JobContext, "write">): Promise<Scene> {
  return openScene(file, context);
}

export async function run(input: BakeInput, context: JobContext): Promise<BakeValue> {
  const { file, estimate, format = "glb", ...options } = parse(inputSchema, input);
  const scene = await open({ file }, context);
  const warnings: string[] = [];
  const onWarning = (message: string): void => void warnings.push(message);
  try {
    const player = playScene(scene);
    const cost = bakeCost(player, { ...options, format });
    if (!estimate)
      await bakeTo(outputsOf(context.write), player, { ...options, format, onWarning });
    return { cost, warnings };
  } catch (error) {
    throw placeInScene(error, options, scene);
  }
}
