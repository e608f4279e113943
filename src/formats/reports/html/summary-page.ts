import { type FileResult, findingsOf, outcomeOf, SUMMARY_COLUMNS } from "../summary-table.ts";
import { summaryLine, summaryRow } from "../summary-table.ts";
import { capitalized, counted } from "../words.ts";
import { type Content, markup, note, page, table, tag } from "./page.ts";

const MAX_MESSAGES_A_FILE = 20;

export function summaryPage(results: readonly FileResult[]): string {
  const rows = results.map((result) => {
    const [file, , ...cells] = summaryRow(result);
    const outcome = outcomeOf(result);
    return [file, tag(outcome, outcome), ...cells.slice(0, -1), detail(result, cells.at(-1))];
  });
  const outcomes = results.map(outcomeOf);
  const worst = (["failed", "findings"] as const).find((one) => outcomes.includes(one)) ?? "clean";
  return page({
    title: "Summary",
    subtitle: summaryLine(results),
    verdict: tag(capitalized(counted(results.flatMap(findingsOf).length, "finding")), worst),
    content: table(SUMMARY_COLUMNS.map(capitalized), rows),
  });
}

function detail(result: FileResult, gist: Content): Content {
  if ("error" in result || gist === undefined) return gist;
  const { warnings, findings, animations } = result;
  const messages = [
    ...warnings,
    ...findings.map(({ animation, message }) =>
      animations.length > 1 ? `${animation}: ${message}` : message,
    ),
  ];
  const rest = messages.splice(MAX_MESSAGES_A_FILE).length;
  if (rest > 0) messages.push(`And ${rest} more.`);
  return markup`<details><summary>${gist}</summary>${messages.map(note)}</details>`;
}
