import type { ChartAxis, ChartPanel, ChartRange } from "./form.ts";
import { element, FAINT_INK, label, pixels, shorten, textWidth } from "./markup.ts";
import { type Extent, extentOf, isPoint, lengthOf, opened, resized, scale } from "./scale.ts";
import { type Tick, ticksOf } from "./scale.ts";
import { drawSeries, type Legend } from "./series.ts";

export interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** A panel with its place on the page, and what its axes cover. */
export interface PlacedPanel {
  readonly panel: ChartPanel;
  readonly box: Box;
  readonly x: Extent;
  readonly y: Extent;
  readonly xAxis: ChartAxis;
  readonly xTicks: readonly Tick[];
  readonly yTicks: readonly Tick[];
}

/** Pixels between ticks, roughly. */
const TICK_SPACING = { x: 70, y: 38 };

/** Keeps the highest and lowest points off the frame. */
const HEADROOM = 1.1;

const GRID = "#e7eaf0";
const FRAME = "#b4bbc8";

export function placePanel(panel: ChartPanel, box: Box, xAxis: ChartAxis, x: Extent): PlacedPanel {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  let y = extentOf(panel.series, "y");
  if (panel.equalScale) {
    const tall = isPoint(y) && !isPoint(x) ? y : opened(y, panel.y);
    const wide = isPoint(x) ? x : opened(x, xAxis);
    const perPixel = HEADROOM * Math.max(lengthOf(wide) / width, lengthOf(tall) / height);
    [x, y] = [resized(x, perPixel * width), resized(y, perPixel * height)];
  } else y = resized(y, lengthOf(y) * HEADROOM);
  // An axis at equal scale is opened only if rounding has left it no length.
  const least = panel.equalScale ? { minSpan: 0 } : {};
  [x, y] = [opened(x, { ...xAxis, ...least }), opened(y, { ...panel.y, ...least })];

  const ySpacing = panel.equalScale ? TICK_SPACING.x : TICK_SPACING.y;
  const yTicks = ticksOf(y, height / ySpacing, panel.y.whole);
  const roomy = ticksOf(x, width / TICK_SPACING.x, xAxis.whole);
  const xSpacing = Math.max(TICK_SPACING.x, 2 * widest(roomy));
  return { panel, box, x, y, xAxis, xTicks: ticksOf(x, width / xSpacing, xAxis.whole), yTicks };
}

export function widest(ticks: readonly Tick[]): number {
  return Math.max(0, ...ticks.map(({ text }) => textWidth(text)));
}

/** The grid, the y axis with its name at `nameAt`, and the series. */
export function drawPanel(placed: PlacedPanel, legend: Legend, nameAt: number): string {
  const { panel, box, xTicks, yTicks } = placed;
  const { left, right, top, bottom } = box;
  const [toX, toY] = [scale(placed.x, left, right), scale(placed.y, bottom, top)];
  const rule = (value: number): string => `M${pixels(left)},${pixels(toY(value))}H${pixels(right)}`;
  const grid = [
    ...xTicks.map(({ value }) => `M${pixels(toX(value))},${pixels(top)}V${pixels(bottom)}`),
    ...yTicks.map(({ value }) => rule(value)),
  ];
  const frame = { x: left, y: top, width: right - left, height: bottom - top };
  const numbers = yTicks.map(({ value, text }) => label(text, { x: left - 7, y: toY(value) + 4 }));
  const series = panel.series.map((one) =>
    drawSeries(one, legend.get(one.name)!.color, (i) => [toX(one.x[i]), toY(one.y[i])]),
  );
  return [
    element("path", { d: grid.join(""), stroke: GRID }),
    yTicks.some(({ value }) => value === 0) ? element("path", { d: rule(0), stroke: FRAME }) : "",
    element("rect", { ...frame, fill: "none", stroke: FRAME }),
    element("g", { class: "y-ticks", fill: FAINT_INK, "text-anchor": "end" }, numbers.join("")),
    label(shorten(nameOf(panel.y), frame.height + 14), {
      transform: `translate(${nameAt},${pixels((top + bottom) / 2)}) rotate(-90)`,
      "text-anchor": "middle",
    }),
    element("g", { class: "series" }, series.join("")),
  ].join("");
}

export function drawXAxis({ box, x, xAxis, xTicks }: PlacedPanel): string {
  const { left, right, bottom } = box;
  const toX = scale(x, left, right);
  const numbers = xTicks.map(({ value, text }) => label(text, { x: toX(value), y: bottom + 17 }));
  const name = shorten(nameOf(xAxis), right - left);
  return (
    element("g", { class: "x-ticks", fill: FAINT_INK, "text-anchor": "middle" }, numbers.join("")) +
    label(name, { x: (left + right) / 2, y: bottom + 36, "text-anchor": "middle" })
  );
}

export function drawRanges({ box, x }: PlacedPanel, ranges: readonly ChartRange[]): string {
  if (ranges.length === 0) return "";
  const toX = scale(x, box.left, box.right);
  const bands = ranges.map(({ from, to }) => {
    const width = Math.max(1.5, Math.abs(toX(to) - toX(from)));
    const middle = (toX(from) + toX(to)) / 2;
    return element("rect", {
      x: middle - width / 2,
      y: box.top,
      width,
      height: box.bottom - box.top,
    });
  });
  return element("g", { class: "ranges", fill: "#f5a623", "fill-opacity": 0.2 }, bands.join(""));
}

/** Above the panel. Each label may run on as far as the next one. */
export function drawRangeLabels({ box, x }: PlacedPanel, ranges: readonly ChartRange[]): string {
  const toX = scale(x, box.left, box.right);
  const starts = ranges
    .flatMap(({ from, to, label: text }) => (text ? [{ at: toX(Math.min(from, to)), text }] : []))
    .sort((a, b) => a.at - b.at);
  let free = box.left;
  const labels = starts.map(({ at, text }, i) => {
    const start = Math.max(free, Math.min(at, box.right - textWidth(text)));
    const room = (starts[i + 1] ? starts[i + 1].at - 6 : box.right + 1) - start;
    if (room < Math.min(30, textWidth(text))) return "";
    const shown = shorten(text, room);
    free = start + textWidth(shown) + 6;
    return label(shown, { x: start, y: box.top - 6, fill: "#9a5b00" });
  });
  return labels.join("");
}

function nameOf({ label, unit }: ChartAxis): string {
  return unit ? `${label} (${unit})` : label;
}
