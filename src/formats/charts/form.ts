import * as z from "zod/mini";
import { numberIn, parse } from "../../schema/index.ts";
import { isList } from "../../schema/numbers.ts";

/** What one axis of a chart measures. */
export interface ChartAxis {
  readonly label: string;
  /** Shown in brackets after the label. */
  readonly unit?: string;
  /** Ticks at whole numbers only, as for frames. */
  readonly whole?: boolean;
  /** The least that the axis covers, so that rounding noise is not drawn as motion. */
  readonly minSpan?: number;
}

/** Points in order. A value that is not finite, such as `NaN`, leaves a gap. */
export interface ChartSeries {
  /** Series of one name share an entry in the legend, and a colour. */
  readonly name: string;
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number>;
  /** Default "solid". */
  readonly line?: "solid" | "dashed" | "none";
  /** A dot on each point, or on one in every so many. Default false, unless there is no line. */
  readonly dots?: boolean | number;
  /** A place in the palette, from 0, to pair two series. Default: the next for each new name. */
  readonly color?: number;
}

/** Series that share a vertical axis. */
export interface ChartPanel {
  readonly y: ChartAxis;
  /** An x axis of its own. Default: the chart's, shared with the other panels. */
  readonly x?: ChartAxis;
  readonly series: readonly ChartSeries[];
  /** A unit is as long along x as along y, as a path needs. */
  readonly equalScale?: boolean;
}

/** A shaded stretch of the shared x axis. */
export interface ChartRange {
  readonly from: number;
  readonly to: number;
  readonly label?: string;
}

/** A chart as plain data: panels, one above another. */
export interface Chart {
  readonly title?: string;
  readonly x: ChartAxis;
  readonly panels: readonly ChartPanel[];
  readonly ranges?: readonly ChartRange[];
  /** Lines of small print below the panels. */
  readonly notes?: readonly string[];
  /** In pixels. Default 880. */
  readonly width?: number;
  /** In pixels. Default: what the panels need. */
  readonly height?: number;
}

export const MAX_PANELS = 16;

/** Beyond this, the difference of two values could overflow. */
const MAX_VALUE = 1e300;

/** Points of a line, and dots, in one series: more add bytes and nothing to see. */
export const MAX_POINTS = 4000;
export const MAX_DOTS = 2000;

export const chartSize = {
  width: z.optional(numberIn({ min: 320, max: 4000, unit: "pixels", whole: true })),
  height: z.optional(numberIn({ min: 200, max: 4000, unit: "pixels", whole: true })),
};

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const place = numberIn({ min: -MAX_VALUE, max: MAX_VALUE });
const axis = z.strictObject({
  label: z.string(),
  unit: text,
  whole: flag,
  minSpan: z.optional(numberIn({ min: 0, max: MAX_VALUE })),
});
const values = z.custom<ArrayLike<number>>(isList, "must be a list of numbers.");

const series = z
  .strictObject({
    name: z.string(),
    x: values,
    y: values,
    line: z.optional(z.enum(["solid", "dashed", "none"])),
    dots: z.optional(z.union([z.boolean(), numberIn({ min: 1, max: 1e9, whole: true })])),
    color: z.optional(numberIn({ min: 0, max: 1e6, whole: true })),
  })
  .check(z.refine(({ x, y }) => x.length === y.length, "needs as many values in x as in y."));

const panel = z.strictObject({
  y: axis,
  x: z.optional(axis),
  series: z.array(series).check(z.maxLength(100)),
  equalScale: flag,
});

const chartSchema = z.strictObject({
  title: text,
  x: axis,
  panels: z.array(panel).check(z.minLength(1), z.maxLength(MAX_PANELS)),
  ranges: z.optional(
    z.array(z.strictObject({ from: place, to: place, label: text })).check(z.maxLength(1000)),
  ),
  notes: z.optional(z.array(z.string()).check(z.maxLength(20))),
  ...chartSize,
});

export function checkChart(chart: Chart): void {
  parse(chartSchema, chart);
}

export function isDrawn({ x, y }: ChartSeries, index: number): boolean {
  return isPlace(x[index]) && isPlace(y[index]);
}

function isPlace(value: number): boolean {
  return Number.isFinite(value) && Math.abs(value) <= MAX_VALUE;
}
