import type { Analysis, FlightSpan } from "../../motion/contacts/analysis.ts";
import type { Finding } from "../../motion/findings/finding.ts";
import type { Report } from "../../motion/report.ts";

export const REPORT_FORMATS = ["html", "csv", "xlsx", "json", "txt"] as const;

/** The formats that a check's report can be written in. */
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** Which of a file's animations. Names may be empty or repeat, and the index counts from 0. */
export interface InAnimation {
  readonly animation: string;
  readonly animationIndex: number;
}

/** What was found in a file, as plain JSON. It is what `aplomb check --json` prints. */
export interface FileReport {
  readonly version: 1;
  readonly file: string;
  /** Of every animation that was checked, as are `findings`. */
  readonly flights: readonly (FlightSpan & InAnimation)[];
  readonly findings: readonly (Finding & InAnimation)[];
  readonly warnings: readonly string[];
  readonly animations: readonly AnimationFacts[];
}

/** What a check found and assumed about one animation of a file. */
export interface AnimationFacts extends Omit<
  Report,
  "version" | "flights" | "findings" | "warnings"
> {
  readonly index: number;
}

/** A file of a batch that could not be checked. */
export interface FileFailure {
  readonly file: string;
  readonly error: string;
}

export interface CheckedTake {
  /** Its place among the file's animations. */
  readonly index: number;
  readonly analysis: Analysis;
  readonly report: Report;
}

export function fileReportOf(
  file: string,
  takes: readonly CheckedTake[],
  warnings: readonly string[],
): FileReport {
  const gather = <Entry>(entries: (report: Report) => readonly Entry[]): (Entry & InAnimation)[] =>
    takes.flatMap(({ index, report }) =>
      entries(report).map((entry) => ({ ...entry, animation: report.name, animationIndex: index })),
    );
  return {
    version: 1,
    file,
    flights: gather(({ flights }) => flights),
    findings: gather(({ findings }) => findings),
    warnings: [...new Set([...warnings, ...takes.flatMap(({ report }) => report.warnings)])],
    animations: takes.map(
      ({ index, report: { version, flights, findings, warnings, ...facts } }) => ({
        index,
        ...facts,
      }),
    ),
  };
}
