import type { Chart, ChartSeries } from "./form.ts";
import { element, pixels } from "./markup.ts";
import { dotsOf, linesOf, type Placer, type Point } from "./thin.ts";

const PALETTE = [
  "#2563c9",
  "#e8710a",
  "#1a9850",
  "#d62f45",
  "#8a4fd0",
  "#12a5b8",
  "#8c5a3c",
  "#e062b0",
  "#a3a31a",
  "#667085",
];

/** The first series of each name, which stands for the rest, and its colour. */
export type Legend = ReadonlyMap<string, { readonly series: ChartSeries; readonly color: string }>;

export function legendOf({ panels }: Chart): Legend {
  const legend = new Map<string, { series: ChartSeries; color: string }>();
  for (const series of panels.flatMap((panel) => panel.series)) {
    if (legend.has(series.name)) continue;
    legend.set(series.name, {
      series,
      color: PALETTE[(series.color ?? legend.size) % PALETTE.length],
    });
  }
  return legend;
}

export function drawSeries(series: ChartSeries, color: string, place: Placer): string {
  const lines = series.line === "none" ? [] : linesOf(series, place);
  // A point with a gap on each side has no line to show it.
  const lone = lines.filter((line) => line.length === 1).flat();
  const joined = lines.filter((line) => line.length > 1);
  return drawMarks(series, color, joined, hasDots(series) ? dotsOf(series, place) : lone);
}

/** The sample of a series in the legend. */
export function drawSwatch(series: ChartSeries, color: string, from: Point, to: Point): string {
  const lines = series.line === "none" ? [] : [[from, to]];
  return drawMarks(series, color, lines, hasDots(series) ? [[(from[0] + to[0]) / 2, to[1]]] : []);
}

function hasDots({ dots, line }: ChartSeries): boolean {
  return Boolean(dots ?? line === "none");
}

function drawMarks(series: ChartSeries, color: string, lines: Point[][], dots: Point[]): string {
  const write = (point: Point): string => point.map(pixels).join();
  const line = element("path", {
    class: "line",
    d: lines.map((points) => `M${points.map(write).join(" ")}`).join(""),
    fill: "none",
    stroke: color,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "stroke-width": hasDots(series) ? 1.2 : 1.8,
    "stroke-dasharray": series.line === "dashed" ? "5 5" : undefined,
  });
  const r = series.line === "none" ? 3.5 : 2.3;
  const circles = dots.map(([cx, cy]) => element("circle", { cx, cy, r }));
  return element("g", { fill: color }, (lines.length > 0 ? line : "") + circles.join(""));
}
