import type { Finding } from "../../motion/findings/finding.ts";
import type { FileFailure, FileReport } from "./file-report.ts";
import type { Row } from "./trajectory.ts";
import { capitalized, counted, rounded, secondsOf, tally } from "./words.ts";

export type FileResult = FileReport | FileFailure;

export const SUMMARY_COLUMNS = [
  "file",
  "result",
  "animations",
  "seconds",
  "flights",
  "findings",
  "detail",
];

export function outcomeOf(result: FileResult): "clean" | "findings" | "failed" {
  if ("error" in result) return "failed";
  return result.findings.length > 0 ? "findings" : "clean";
}

export const findingsOf = (result: FileResult): readonly Finding[] =>
  "error" in result ? [] : result.findings;

export function summaryRow(result: FileResult): Row {
  if ("error" in result) {
    const { file, error } = result;
    const cause = error.startsWith(file) ? error.slice(file.length).trimStart() : error;
    return [file, "failed", ...Array<undefined>(4), cause.replace(/^:(\d+)(:\d+)? +/, "line $1: ")];
  }
  const { file, animations, flights, findings, warnings } = result;
  const seconds = animations.reduce((sum, animation) => sum + secondsOf(animation), 0);
  const counts = [animations.length, rounded(seconds, 1), flights.length, findings.length];
  const warned = warnings.length > 0 ? counted(warnings.length, "warning") : "";
  const detail = [tally(findings), warned].filter((part) => part !== "").join("; ");
  return [file, outcomeOf(result), ...counts, detail || undefined];
}

/** Such as "3 files: 1 clean, 1 with findings, 1 failed." */
export function summaryLine(results: readonly FileResult[]): string {
  const words = { clean: "clean", findings: "with findings", failed: "failed" };
  const counts = Object.entries(words)
    .map(([outcome, word]) => [results.filter((one) => outcomeOf(one) === outcome).length, word])
    .filter(([count]) => count !== 0);
  const files = capitalized(counted(results.length, "file"));
  return `${files}${counts.length > 0 ? ": " : ""}${counts.map((count) => count.join(" ")).join(", ")}.`;
}
