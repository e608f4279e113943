import { InputError } from "../../schema/input-error.ts";
import { MAX_SHEET_ROWS, type Sheet, type SheetChart, tableSheet } from "../xlsx/sheet.ts";
import { encodeWorkbook } from "../xlsx/workbook.ts";
import type { CheckedTake, FileReport } from "./file-report.ts";
import { type Row, TRAJECTORY_COLUMNS, trajectoryRows } from "./trajectory.ts";
import { rounded } from "./words.ts";

const CHARTS = [
  ["Height of the centre of mass, and the true arcs", "y (m)", ["y", "arc_y"]],
  ["Centre of mass along the floor", "position (m)", ["x", "z"]],
  ["Angular momentum for each kilogram", "m²/s", ["lx", "ly", "lz"]],
] as const;

/** A sheet of frames with its charts for each animation, then the findings and the flights. */
export function trajectoryWorkbook(
  { findings, flights }: FileReport,
  takes: readonly CheckedTake[],
): Promise<Uint8Array> {
  return encodeWorkbook([
    ...takes.map((take) => trajectorySheet(take, takes.length > 1 ? nameOf(take) : "Trajectory")),
    recordSheet("Findings", findings, [
      ...["animation", "kind", "fault", "part", "startFrame", "endFrame"],
      ...["size", "unit", "confidence", "message"],
    ]),
    recordSheet("Flights", flights, [
      ...["animation", "startFrame", "endFrame", "duration", "rise", "gravity", "error"],
      "confidence",
    ]),
  ]);
}

export function tableWorkbook(
  name: string,
  header: readonly string[],
  rows: readonly Row[],
): Promise<Uint8Array> {
  return encodeWorkbook([fittedSheet(name, header, rows)]);
}

/** A sheet's name stands in the charts' formulas, so it keeps only letters and digits. */
function nameOf({ index, report }: CheckedTake): string {
  return `${index} ${report.name}`
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .slice(0, 31)
    .replace(/\p{Cs}/u, "")
    .trim();
}

function trajectorySheet(take: CheckedTake, sheet: string): Sheet {
  const rowCount = take.report.frameCount;
  if (rowCount >= MAX_SHEET_ROWS) {
    throw new InputError([], `a sheet holds under ${MAX_SHEET_ROWS} frames. Write a .csv.`);
  }
  const charts = CHARTS.map(([title, yTitle, columns]): SheetChart => ({
    title,
    xTitle: "time (s)",
    yTitle,
    series: columns.map((name) => {
      const [x, y] = ["time", name].map((column) => TRAJECTORY_COLUMNS.indexOf(column));
      return { sheet, headerRow: 0, rowCount, x, y };
    }),
  }));
  const widths = TRAJECTORY_COLUMNS.map((name) => (name === "contacts" ? 22 : 10));
  return { ...tableSheet(sheet, TRAJECTORY_COLUMNS, [...trajectoryRows(take)]), widths, charts };
}

function recordSheet(name: string, records: readonly object[], keys: readonly string[]): Sheet {
  const rows = records.map((record): Row => {
    const values = keys.map((key) => (record as Record<string, Row[number]>)[key]);
    return values.map((value) => (typeof value === "number" ? rounded(value, 4) : value));
  });
  return fittedSheet(name, keys, rows);
}

/** A table whose columns are as wide as their text. */
function fittedSheet(name: string, header: readonly string[], rows: readonly Row[]): Sheet {
  const widthOf = (heading: string, column: number): number =>
    rows.reduce((widest, row) => Math.max(widest, `${row[column] ?? ""}`.length), heading.length);
  const widths = header.map((heading, column) => Math.min(widthOf(heading, column) + 3, 120));
  return { ...tableSheet(name, header, rows), widths };
}
