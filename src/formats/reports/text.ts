import type { Premises, Report } from "../../motion/report.ts";
import { printable } from "../printable.ts";
import { type AssumedRow, assumedRows } from "./assumed.ts";
import type { CheckedTake } from "./file-report.ts";
import { counted, durationOf, FLIGHT_HEADINGS, flightRows } from "./words.ts";
import { capitalized, percent, sizeOf, tally, titleOf } from "./words.ts";

const ASSUMED = "Assumed, with the flag that overrides each";

/** A longer cell pushes the rest of its own row along, and widens no column. */
const WIDEST_COLUMN = 60;

/** Lines for a terminal, which no name in them can command. */
export const joinLines = (lines: readonly string[]): string =>
  lines.map((line) => `${printable(line).trimEnd()}\n`).join("");

export function inColumns(table: readonly (readonly string[])[], indent = ""): string[] {
  const rows = table.map((row) => row.map(printable));
  const widths = rows[0].map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column].length), 0),
  );
  const pad = (cell: string, column: number): string =>
    cell.padEnd(Math.min(widths[column], WIDEST_COLUMN));
  return rows.map((row) => indent + row.map(pad).join("  "));
}

export function reportText(file: string, takes: readonly CheckedTake[]): string {
  const findings = takes.flatMap(({ report }) => report.findings);
  const total = capitalized(counted(findings.length, "finding"));
  const verdict = findings.length > 0 ? `${total}: ${tally(findings)}.` : `${total}.`;
  return joinLines([...(takes.length === 1 ? one(file, takes[0]) : several(file, takes)), verdict]);
}

function one(file: string, { report }: CheckedTake): string[] {
  const name = file.includes(report.name) ? "" : `, "${report.name}"`;
  return [`${file}${name}: ${durationOf(report)}`, "", ...premiseLines(report), ...results(report)];
}

/** What all the animations assume is said once. */
function several(file: string, takes: readonly CheckedTake[]): string[] {
  const assumed = takes.map(({ report }) => assumedRows(report));
  const among = (rows: readonly AssumedRow[], row: AssumedRow): boolean =>
    rows.some((other) => other.join() === row.join());
  const shared = assumed[0].filter((row) => assumed.every((rows) => among(rows, row)));
  const sections = takes.flatMap(({ index, report }, i) => {
    const own = assumed[i].filter((row) => !among(shared, row));
    const lines = [...assumedLines("Assumed", own), ...results(report)];
    const heading = `Animation ${index}, "${report.name}": ${durationOf(report)}`;
    return [heading, ...lines.map((line) => `  ${line}`)];
  });
  return [`${file}: ${takes.length} animations`, "", ...assumedLines(ASSUMED, shared), ...sections];
}

function results(report: Report): string[] {
  const flights = [FLIGHT_HEADINGS, ...flightRows(report)];
  const findings = report.findings.flatMap((finding) => [
    `  ${titleOf(finding)}, ${sizeOf(finding)}, confidence ${percent(finding.confidence)}`,
    `    ${finding.message}`,
  ]);
  return [
    ...(flights.length > 1 ? ["Flights", ...inColumns(flights, "  ")] : ["No flights."]),
    "",
    ...(findings.length > 0 ? ["Findings", ...findings, ""] : []),
  ];
}

export const premiseLines = (premises: Premises): string[] =>
  assumedLines(ASSUMED, assumedRows(premises));

function assumedLines(heading: string, rows: readonly AssumedRow[]): string[] {
  return rows.length > 0 ? [heading, ...inColumns(rows, "  "), ""] : [];
}
