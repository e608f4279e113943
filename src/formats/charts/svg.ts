import { sum } from "d3-array";
import { InputError } from "../../schema/index.ts";
import { type Chart, type ChartPanel, checkChart } from "./form.ts";
import { element, FAINT_INK, FONT_SIZE, INK, label, shorten, textWidth, wrap } from "./markup.ts";
import { drawPanel, drawRangeLabels, drawRanges, drawXAxis } from "./panel.ts";
import { type PlacedPanel, placePanel, widest } from "./panel.ts";
import { extentOf, lengthOf } from "./scale.ts";
import { drawSwatch, type Legend, legendOf } from "./series.ts";

// All in pixels.
const DEFAULT_WIDTH = 880;
const MARGIN = 20;
const TITLE_SIZE = 16;
const LINE_HEIGHT = 18;
const SWATCH = 22;
const PANEL_GAP = 16;
const X_AXIS_HEIGHT = 42;
const MIN_PANEL_HEIGHT = 40;

/** Room for bold, or for the wider font of a viewer that lacks Arial. */
const WIDER = 1.12;

/** A band of the page, from its top edge down. */
interface Block {
  readonly markup: string;
  readonly height: number;
}

/**
 * Draws a chart as the text of an SVG file. Long series are thinned, and keep their peaks.
 *
 * @example
 * chartSvg({
 *   x: { label: "Time", unit: "s" },
 *   panels: [{ y: { label: "Height", unit: "m" }, series: [{ name: "ball", x: [0, 1], y: [5, 0] }] }],
 * });
 */
export function chartSvg(chart: Chart): string {
  checkChart(chart);
  const { width = DEFAULT_WIDTH, panels, ranges = [] } = chart;
  const legend = legendOf(chart);
  const header = drawHeader(chart, legend, width - 2 * MARGIN);
  const footer = drawNotes(chart.notes ?? [], width - 2 * MARGIN);
  const top = MARGIN + header.height + (ranges.some((range) => range.label) ? LINE_HEIGHT : 0);
  const below = footer.height + MARGIN - PANEL_GAP;
  const placed = layOut(chart, width, top, below);
  const bottom = placed[placed.length - 1].box.bottom + X_AXIS_HEIGHT;
  const height = chart.height ?? Math.round(bottom + PANEL_GAP + below);

  const firstShared = panels.findIndex(sharesX);
  const body = placed.map((one, i) =>
    [
      sharesX(one.panel) ? drawRanges(one, ranges) : "",
      i === firstShared ? drawRangeLabels(one, ranges) : "",
      drawPanel(one, legend, MARGIN + 9),
      showsXAxis(panels, i) ? drawXAxis(one) : "",
    ].join(""),
  );
  const page = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "font-family": "Arimo, Arial, Helvetica, sans-serif",
    "font-size": FONT_SIZE,
    fill: INK,
  };
  const content = [
    label(shorten(chart.title ?? "Chart", width), {}, "title"),
    element("rect", { width, height, fill: "#fff" }),
    element("g", { transform: `translate(${MARGIN},${MARGIN})` }, header.markup),
    ...body,
    element("g", { transform: `translate(${MARGIN},${Math.round(bottom)})` }, footer.markup),
  ];
  return element("svg", page, `\n${content.join("")}`);
}

function sharesX(panel: ChartPanel | undefined): boolean {
  return panel !== undefined && !panel.x && !panel.equalScale;
}

function showsXAxis(panels: readonly ChartPanel[], index: number): boolean {
  return !sharesX(panels[index]) || !sharesX(panels[index + 1]);
}

function layOut(chart: Chart, width: number, top: number, below: number): PlacedPanel[] {
  const { panels, ranges = [] } = chart;
  const gaps = panels.map((_, i) => PANEL_GAP + (showsXAxis(panels, i) ? X_AXIS_HEIGHT : 0));
  const heights = panelHeights(chart, width, top + below + sum(gaps));
  const ends = ranges.flatMap(({ from, to }) => [from, to]);
  const sharedSeries = panels.filter(sharesX).flatMap(({ series }) => series);
  const shared = extentOf(sharedSeries, "x", ends);
  const placeFrom = (left: number): PlacedPanel[] =>
    panels.map((panel, i) => {
      // On half pixels, where a line one pixel wide is sharp.
      const edge = Math.round(top + sum(heights.slice(0, i)) + sum(gaps.slice(0, i))) + 0.5;
      const [right, bottom] = [width - MARGIN - 6.5, edge + Math.floor(heights[i])];
      const x = sharesX(panel) ? shared : extentOf(panel.series, "x");
      return placePanel(panel, { left, right, top: edge, bottom }, panel.x ?? chart.x, x);
    });
  // The numbers on the y axes decide the margin, so a trial comes first.
  const numbers = widest(placeFrom(4 * MARGIN).flatMap(({ yTicks }) => yTicks));
  return placeFrom(MARGIN + 28.5 + Math.ceil(numbers));
}

/** `taken` is the height of everything else on the page. */
function panelHeights({ panels, height }: Chart, width: number, taken: number): number[] {
  const natural = panels.map(({ equalScale, series }) => {
    if (!equalScale) return Math.max(140, Math.min(340, 480 / panels.length));
    const aspect = lengthOf(extentOf(series, "y")) / lengthOf(extentOf(series, "x")) || 0;
    const tallest = panels.length > 1 ? 320 : 520;
    return Math.max(200, Math.min(tallest, aspect * (width - 5 * MARGIN)));
  });
  if (height === undefined) return natural;
  const least = Math.ceil(taken + (sum(natural) * MIN_PANEL_HEIGHT) / Math.min(...natural));
  if (height >= least) return natural.map((one) => (one * (height - taken)) / sum(natural));
  throw new InputError(["height"], `this chart needs at least ${least} pixels, not ${height}.`);
}

function drawHeader({ title }: Chart, legend: Legend, room: number): Block {
  const style = { y: 12, "font-size": TITLE_SIZE, "font-weight": "bold" };
  let markup = title ? label(shorten(title, room, TITLE_SIZE * WIDER), style) : "";
  let height = title ? 24 : 0;
  const entries = [...legend]
    .filter(([name]) => name !== "")
    .map(([name, entry]) => ({ ...entry, text: shorten(name, 240) }));
  const widthOf = ({ text }: { text: string }): number => SWATCH + 6 + WIDER * textWidth(text) + 14;
  for (const row of wrap(entries, widthOf, room)) {
    let x = 1;
    for (const entry of row) {
      markup += drawSwatch(entry.series, entry.color, [x, height + 7], [x + SWATCH, height + 7]);
      markup += label(entry.text, { class: "legend", x: x + SWATCH + 6, y: height + 11 });
      x += widthOf(entry);
    }
    height += LINE_HEIGHT;
  }
  return { markup, height: height && height + 8 };
}

function drawNotes(notes: readonly string[], room: number): Block {
  const lines = notes.flatMap((note) => {
    const words = shorten(note, 8 * room).split(" ");
    const fitting = words.map((word) => shorten(word, room));
    return wrap(fitting, (word) => textWidth(`${word} `), room).map((row) => row.join(" "));
  });
  const markup = lines.map((line, i) => label(line, { y: (i + 1) * LINE_HEIGHT, fill: FAINT_INK }));
  return { markup: markup.join(""), height: lines.length * LINE_HEIGHT };
}
