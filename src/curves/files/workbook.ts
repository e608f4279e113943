import { type Sheet, tableSheet } from "../../formats/xlsx/sheet.ts";
import type { ChannelKeys } from "../curve-keys.ts";
import type { FullCurve } from "../rule-curve.ts";
import { fallModel } from "../live/fall-model.ts";
import { liveSheets } from "../live/live-sheets.ts";
import { toppleModel } from "../live/topple-model.ts";
import { sheetCharts } from "./sheet-charts.ts";
import { frameTable, keyTable } from "./tables.ts";

export function curveSheets(curve: FullCurve, fitted?: readonly ChannelKeys[]): Sheet[] {
  const sheets = frameSheets(curve);
  if (!fitted) return sheets;
  const { header, rows } = keyTable(curve, fitted);
  return [...sheets, tableSheet("Keys", header, rows)];
}

function frameSheets(curve: FullCurve): Sheet[] {
  if (curve.type === "fall") return liveSheets(curve, fallModel(curve));
  if (curve.type === "topple") return liveSheets(curve, toppleModel(curve));
  const { header, rows } = frameTable(curve);
  const width = curve.motions[0].channels.length;
  const charts = sheetCharts(curve, (motion, channel) => ({
    sheet: "Frames",
    headerRow: 0,
    rowCount: rows.length,
    x: 1,
    y: 2 + motion * width + channel,
  }));
  return [
    { ...tableSheet("Frames", header, rows), charts },
    { name: "Summary", rows: curve.summary.map((line) => [line]), widths: [90] },
  ];
}
