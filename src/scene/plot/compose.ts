import type { Chart, ChartPanel, ChartSeries } from "../../formats/charts/form.ts";
import { MAX_DOTS, MAX_POINTS } from "../../formats/charts/form.ts";
import { showCount } from "../../schema/wording.ts";
import type { BakePlan } from "../bake-plan.ts";
import { axisOf } from "./channels.ts";
import type { View } from "./default-view.ts";
import type { Trace } from "./trace.ts";

/** Up to this many frames, each has room for a dot on a curve. */
const FEW_FRAMES = 100;

/** Past the colours of the palette, lines are dashed. */
const SOLID_LINES = 10;

interface Recording extends Pick<BakePlan, "fps" | "frameCount"> {
  readonly traces: readonly Trace[];
  /** How many objects the traces were chosen from. */
  readonly total: number;
  /** Frames from one dot of the path to the next. */
  readonly dotEvery: number;
}

export function composeChart(recording: Recording, view: View, against: "time" | "frames"): Chart {
  const { traces, fps, frameCount } = recording;
  const perFrame = against === "time" ? fps : 1;
  const times = new Float64Array(frameCount).map((_, frame) => frame / perFrame);
  const seriesOf = (
    across: string | undefined,
    up: string,
    dots: boolean | number,
  ): ChartSeries[] =>
    traces.flatMap(({ name, columns }, color) => {
      const [x, y] = [across ? columns.get(across) : times, columns.get(up)];
      const line = color < SOLID_LINES ? "solid" : "dashed";
      return x && y ? [{ name, x, y, color, line, dots }] : [];
    });

  const panels: ChartPanel[] = view.channels.map((channel) => ({
    y: axisOf(channel),
    series: seriesOf(undefined, channel, frameCount <= FEW_FRAMES),
  }));
  if (view.path) {
    const [across, up] = view.path;
    const series = seriesOf(across, up, recording.dotEvery);
    panels.push({ x: axisOf(across), y: axisOf(up), equalScale: true, series });
  }
  const x =
    against === "time"
      ? { label: "Time", unit: "s" }
      : { label: "Frame", unit: `${showCount(fps)} fps`, whole: true };
  return { x, panels, notes: notesOn(recording, view) };
}

function notesOn({ traces, total, fps, frameCount, dotEvery }: Recording, view: View): string[] {
  const notes = [];
  if (total === 0) notes.push("Nothing here can move.");
  if (total > traces.length) {
    notes.push(`Shows ${traces.length} of ${showCount(total)} objects. Name others to see them.`);
  }
  if (frameCount > MAX_POINTS) {
    notes.push(`Lines through ${showCount(frameCount)} frames are thinned, and keep their peaks.`);
  }
  if (view.path) {
    const often = dotEvery === 1 ? "for each frame" : `every ${dotEvery} frames`;
    const merged = frameCount / dotEvery > MAX_DOTS ? " Close dots are drawn as one." : "";
    notes.push(`The path has a dot ${often}, at ${showCount(fps)} fps.${merged}`);
  }
  return notes;
}
