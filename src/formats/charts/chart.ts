export type { Chart, ChartAxis, ChartPanel, ChartRange, ChartSeries } from "./form.ts";
export { chartPng } from "./png.ts";
export { chartSvg } from "./svg.ts";
