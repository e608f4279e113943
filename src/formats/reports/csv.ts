import { textCell } from "../csv-text.ts";
import type { CheckedTake } from "./file-report.ts";
import { type Row, TRAJECTORY_COLUMNS, trajectoryRows } from "./trajectory.ts";

export function tableCsv(columns: readonly string[], rows: Iterable<Row>): string {
  const cells = new Map<string, string>();
  const cellOf = (value: Row[number]): Row[number] => {
    if (typeof value !== "string") return value;
    return cells.get(value) ?? cells.set(value, textCell(value)).get(value);
  };
  return `${columns.join()}\n${Array.from(rows, (row) => `${row.map(cellOf).join()}\n`).join("")}`;
}

export function trajectoryCsv(takes: readonly CheckedTake[]): string {
  function* rows(): Generator<Row> {
    for (const take of takes) {
      for (const row of trajectoryRows(take)) yield [take.report.name, ...row];
    }
  }
  return tableCsv(["animation", ...TRAJECTORY_COLUMNS], rows());
}
