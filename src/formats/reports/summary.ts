import * as z from "zod/mini";
import { parse } from "../../schema/parse.ts";
import { encodeAs, jsonText } from "./encode.ts";
import type { FileFailure, FileReport, ReportFormat } from "./file-report.ts";
import { type FileResult, SUMMARY_COLUMNS, summaryLine, summaryRow } from "./summary-table.ts";
import { inColumns, joinLines } from "./text.ts";
import { capitalized } from "./words.ts";

/**
 * One table of many files, with a row for each.
 *
 * @example
 * const { report } = await checkFile(bytes, { file: "jump.bvh" });
 * await encodeSummary([report, { file: "run.bvh", error: "it is empty." }], "html");
 */
export async function encodeSummary(
  results: readonly (FileReport | FileFailure)[],
  format: ReportFormat,
): Promise<Uint8Array> {
  const list = z.array(z.object({}));
  const file = z.string();
  const result = z.union(
    [
      z.object({ file, error: z.string() }),
      z.object({
        file,
        flights: list,
        findings: list,
        animations: list,
        warnings: z.array(z.string()),
      }),
    ],
    'must be the "report" of a checkFile(), or { file, error }.',
  );
  parse(z.array(result), results, ["results"]);
  const rows = results.map(summaryRow);
  return encodeAs(format, {
    txt: () => {
      const cells = rows.map((row) => row.map((cell) => `${cell ?? ""}`));
      const table = inColumns([SUMMARY_COLUMNS.map(capitalized), ...cells]);
      return joinLines([...table, "", summaryLine(results)]);
    },
    json: () => jsonText(batchOf(results)),
    csv: async () => (await import("./csv.ts")).tableCsv(SUMMARY_COLUMNS, rows),
    xlsx: async () => (await import("./xlsx.ts")).tableWorkbook("Summary", SUMMARY_COLUMNS, rows),
    html: async () => (await import("./html/summary-page.ts")).summaryPage(results),
  });
}

/** `flights` and `findings` stand at the top, as they do for one file. */
function batchOf(files: readonly FileResult[]): object {
  const gather = (key: "flights" | "findings"): object[] =>
    files.flatMap((one) =>
      "error" in one ? [] : one[key].map((entry) => ({ file: one.file, ...entry })),
    );
  return { version: 1, flights: gather("flights"), findings: gather("findings"), files };
}
