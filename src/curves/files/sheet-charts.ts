import type { SheetChart, SheetSeries } from "../../formats/xlsx/sheet.ts";
import type { FullCurve } from "../rule-curve.ts";
import { chartedChannels } from "./chart.ts";

/** A native chart for each channel, with a series for each motion. */
export function sheetCharts(
  curve: FullCurve,
  seriesOf: (motion: number, channel: number) => SheetSeries,
): SheetChart[] {
  return chartedChannels(curve).map((channel) => {
    const { name, unit } = curve.motions[0].channels[channel];
    return {
      title: `${name} against time`,
      xTitle: "time (s)",
      yTitle: unit ? `${name} (${unit})` : name,
      series: curve.motions.map((_, motion) => seriesOf(motion, channel)),
    };
  });
}
