import { textCell } from "../../formats/csv-text.ts";
import { tableCsv } from "../../formats/reports/csv.ts";
import { inColumns, joinLines } from "../../formats/reports/text.ts";
import type { Row } from "../../formats/reports/trajectory.ts";

/** One run of a sweep. */
export interface SweepRow {
  /** From 1. */
  readonly run: number;
  /** By address. */
  readonly values: Record<string, unknown>;
  /** By name. Null if there was nothing to measure, it never happened, or the run failed. */
  readonly measures: Record<string, number | null>;
  /** The files of its bake. */
  readonly written: string[];
  /** Of its bake. */
  readonly warnings: string[];
  /** Why it failed, if it did. */
  readonly error?: string;
}

export const TABLE_FORMATS = ["csv", "xlsx", "json", "txt"] as const;
export const OWN_COLUMNS = ["run", "bake", "error"];

/** Of a measure. The engine's own numbers have no more than a sheet gets. */
const DIGITS = { sheet: 7, text: 4 };

const valueCell = (value: unknown): Row[number] =>
  typeof value === "number" || typeof value === "string" ? value : JSON.stringify(value);

/** A count keeps all its digits. */
const rounded = (value: number, digits: number): number =>
  Math.abs(value) >= Number(`1e${digits}`) ? Math.round(value) : Number(value.toPrecision(digits));

/** A header, and then a row for each run. */
function cellsOf(rows: readonly SweepRow[], digits: number): Row[] {
  const hasBakes = rows.some(({ written }) => written.length > 0);
  const [{ values, measures }] = rows;
  return [
    [
      "run",
      ...Object.keys(values),
      ...Object.keys(measures),
      ...(hasBakes ? ["bake"] : []),
      "error",
    ],
    ...rows.map(({ run, values, measures, written, error }) => [
      run,
      ...Object.values(values).map(valueCell),
      ...Object.values(measures).map((value) =>
        value === null ? undefined : rounded(value, digits),
      ),
      ...(hasBakes ? [written[0]] : []),
      error,
    ]),
  ];
}

function tableText(rows: readonly SweepRow[]): string {
  const hasErrors = rows.some(({ error }) => error !== undefined);
  const lines = cellsOf(rows, DIGITS.text).map((row) => [
    ...row.slice(0, -1).map((cell) => `${cell ?? "-"}`),
    `${(hasErrors && row.at(-1)) || ""}`,
  ]);
  return joinLines(inColumns(lines));
}

export async function encodeTable(
  rows: readonly SweepRow[],
  format: (typeof TABLE_FORMATS)[number],
): Promise<Uint8Array> {
  const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
  if (format === "json")
    return encode(`[\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]\n`);
  if (format === "txt") return encode(tableText(rows));
  const [header, ...body] = cellsOf(rows, DIGITS.sheet);
  const names = header as string[];
  if (format === "csv") return encode(tableCsv(names.map(textCell), body));
  const { tableWorkbook } = await import("../../formats/reports/xlsx.ts");
  return tableWorkbook("Sweep", names, body);
}
