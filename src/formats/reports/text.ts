import type { Assumption, Report } from "../../motion/report.ts";
import { printable } from "../printable.ts";
import type { CheckedTake } from "./file-report.ts";
import { counted, durationOf, flagOf, FLIGHT_HEADINGS, flightRows, framesOf } from "./words.ts";
import { capitalized, percent, sizeOf, tally, titleOf } from "./words.ts";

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
  return [`${file}${name}: ${durationOf(report)}`, "", ...body(report, report.assumed)];
}

/** What all the animations assume is said once. */
function several(file: string, takes: readonly CheckedTake[]): string[] {
  const isShared = ({ text }: Assumption): boolean =>
    takes.every(({ report }) => report.assumed.some((other) => other.text === text));
  const shared = takes[0].report.assumed.filter(isShared);
  const isOwn = ({ text }: Assumption): boolean => !shared.some((other) => other.text === text);
  return [
    `${file}: ${takes.length} animations`,
    "",
    ...assumedLines(shared),
    ...takes.flatMap(({ index, report }) => [
      `Animation ${index}, "${report.name}": ${durationOf(report)}`,
      ...body(report, report.assumed.filter(isOwn)).map((line) => `  ${line}`),
    ]),
  ];
}

function body(report: Report, assumed: readonly Assumption[]): string[] {
  const flights = [FLIGHT_HEADINGS, ...flightRows(report)];
  const findings = report.findings.flatMap((finding) => [
    `  ${titleOf(finding)} (frames ${framesOf(finding)}, ${sizeOf(finding)}, confidence ${percent(finding.confidence)})`,
    `    ${finding.message}`,
  ]);
  return [
    ...assumedLines(assumed),
    ...(flights.length > 1 ? ["Flights", ...inColumns(flights, "  ")] : ["No flights."]),
    "",
    ...(findings.length > 0 ? ["Findings", ...findings, ""] : []),
  ];
}

function assumedLines(assumed: readonly Assumption[]): string[] {
  if (assumed.length === 0) return [];
  const rows = assumed.map(({ option, text }) => [flagOf(option), text]);
  return ["Assumed, with the flag that overrides each", ...inColumns(rows, "  "), ""];
}
