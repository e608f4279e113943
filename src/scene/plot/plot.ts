import * as z from "zod/mini";
import { type Chart, chartSize, MAX_PANELS } from "../../formats/charts/form.ts";
import { InputError, name, parse } from "../../schema/index.ts";
import { type Bakeable, type BakeClipOptions, bakeOptions, planBake } from "../bake-plan.ts";
import { ScenePlayer } from "../player.ts";
import { WithCenters } from "../soft/centers.ts";
import { Cast } from "./cast.ts";
import { CHANNEL_SETS, RATE_CHANNELS } from "./channels.ts";
import { checkChannels } from "./check-names.ts";
import { composeChart } from "./compose.ts";
import { defaultView, type Plane, PLANES, SURVEY } from "./default-view.ts";
import { record } from "./record.ts";

/** What `plot()` takes. */
export interface PlotOptions
  extends
    Omit<BakeClipOptions, "tolerance" | "maxTargets" | "onWarning">,
    Pick<Chart, "title" | "width" | "height"> {
  /** Names of objects, soft bodies, repeats or rigs. Default: up to 8 of those that move. */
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
  ...z.omit(bakeOptions, { tolerance: true, maxTargets: true, onWarning: true }).shape,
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
  const shown =
    simulation instanceof ScenePlayer ? new WithCenters(simulation, simulation.world) : simulation;
  await record(shown, plan, cast, { withRates });

  const { traces, total } = cast.choose();
  // Code may add objects at any time, with channels of their own, so this waits for the last frame.
  checkChannels(
    channels,
    cast.traces.flatMap(({ ownChannels }) => [...ownChannels]),
  );
  const isStepRate = timing.fps === undefined && plan.fps > FASTEST_DISPLAY;
  const dotEvery = isStepRate ? Math.round(plan.fps / DOTS_A_SECOND) : 1;
  const recording = { ...plan, traces, total, dotEvery };
  const chart = composeChart(recording, view ?? defaultView(traces), against);
  return { ...chart, title, width, height };
}

function unique(names: readonly string[]): string[] {
  return [...new Set(names)];
}
