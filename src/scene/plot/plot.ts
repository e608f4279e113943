import * as z from "zod/mini";
import { type Chart, chartSize, MAX_PANELS } from "../../formats/charts/form.ts";
import { didYouMean, InputError, name, parse, quote } from "../../schema/index.ts";
import { listChoices } from "../../schema/wording.ts";
import { type Bakeable, type BakeClipOptions, bakeOptions, planBake } from "../bake-plan.ts";
import { Cast } from "./cast.ts";
import { CHANNEL_SETS, isBuiltIn, POSE_CHANNELS, RATE_CHANNELS } from "./channels.ts";
import { composeChart } from "./compose.ts";
import { defaultView, type Plane, PLANES, SURVEY } from "./default-view.ts";
import { record } from "./record.ts";
import type { Trace } from "./trace.ts";

export interface PlotOptions
  extends Omit<BakeClipOptions, "tolerance">, Pick<Chart, "title" | "width" | "height"> {
  /** Names of objects, repeats or rigs. Default: up to 8 of those that move. */
  objects?: readonly string[];
  /** A panel for each, such as `"y"` or `"speed"`. Default, without `path`: those that change. */
  channels?: readonly string[];
  /** What the channels are drawn against. Default `"time"`. */
  against?: "time" | "frames";
  /** Draws the path in this plane, with a dot for each frame. */
  path?: Plane;
}

const MAX_OBJECTS = 20;

/** One panel is the path's. */
const MAX_CHANNELS = MAX_PANELS - 1;

/** A scene that steps faster than this does so for accuracy, and a dot a step would be a smear. */
const FASTEST_DISPLAY = 120;
const DOTS_A_SECOND = 25;

const optionsSchema = z.strictObject({
  ...z.omit(bakeOptions, { tolerance: true }).shape,
  ...chartSize,
  title: z.optional(z.string()),
  objects: z.optional(z.array(name).check(z.minLength(1), z.maxLength(MAX_OBJECTS))),
  channels: z.optional(z.array(name).check(z.minLength(1))),
  against: z.optional(z.enum(["time", "frames"])),
  path: z.optional(z.enum(PLANES)),
});

/**
 * Runs a simulation and charts its motion, for `chartSvg` or `chartPng` of `aplomb/formats`.
 *
 * @example
 * const chart = await plot(playScene(scene), { objects: ["ball"], channels: ["y", "speed"] });
 * await writeFile("ball.svg", chartSvg(chart));
 */
export async function plot(simulation: Bakeable, options: PlotOptions = {}): Promise<Chart> {
  if (typeof simulation?.frame !== "function") {
    throw new InputError([], "a plot takes a simulation. For a scene, pass playScene(scene).");
  }
  parse(optionsSchema, options);
  const { objects, channels: asked, against = "time", path, ...rest } = options;
  const { title, width, height, ...timing } = rest;
  const channels = unique((asked ?? []).flatMap((one) => CHANNEL_SETS.get(one) ?? one));
  parse(z.array(name).check(z.maxLength(MAX_CHANNELS)), channels, ["channels"]);
  const view = asked || path ? { channels, path } : undefined;

  // Only the cast is kept, and it has a limit of its own.
  const plan = planBake(simulation, timing, Infinity);
  const traced = view ? { channels: unique([...channels, ...(path ?? "")]), extras: 0 } : SURVEY;
  const cast = new Cast(objects && unique(objects), { ...traced, frameCount: plan.frameCount });
  const withRates = channels.some((channel) => RATE_CHANNELS.has(channel));
  await record(simulation, plan, cast, { withRates });

  const { traces, total } = cast.choose();
  checkChannels(channels, cast.traces);
  const isStepRate = timing.fps === undefined && plan.fps > FASTEST_DISPLAY;
  const dotEvery = isStepRate ? Math.round(plan.fps / DOTS_A_SECOND) : 1;
  const recording = { ...plan, traces, total, dotEvery };
  const chart = composeChart(recording, view ?? defaultView(traces), against);
  return { ...chart, title, width, height };
}

/** Objects may come late and bring channels of their own, so this waits for the last frame. */
function checkChannels(channels: readonly string[], traces: readonly Trace[]): void {
  const own = traces.flatMap(({ ownChannels }) => [...ownChannels]);
  const unknown = channels.find((channel) => !isBuiltIn(channel) && !own.includes(channel));
  if (unknown === undefined) return;
  const known = unique([
    ...POSE_CHANNELS.keys(),
    ...RATE_CHANNELS.keys(),
    ...CHANNEL_SETS.keys(),
    ...own,
  ]);
  const hint = didYouMean(unknown, known) || ` Use ${listChoices(known.slice(0, 40))}.`;
  throw new InputError(["channels"], `these objects have no channel ${quote(unknown)}.${hint}`);
}

function unique(names: readonly string[]): string[] {
  return [...new Set(names)];
}
