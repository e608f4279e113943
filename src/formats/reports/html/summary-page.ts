import { type FileResult, findingsOf, outcomeOf, SUMMARY_COLUMNS } from "../summary-table.ts";
import { summaryLine, summaryRow } from "../summary-table.ts";
import { capitalized, counted } from "../words.ts";
import { type Content, markup, page, table, tag } from "./page.ts";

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
  if ("error" in result || result.findings.length === 0) return gist;
  const messages = result.findings.slice(0, MAX_MESSAGES_A_FILE).map(({ animation, message }) => {
    const where = result.animations.length > 1 ? `${animation}: ` : "";
    return markup`<p class="note">${where}${message}</p>`;
  });
  const rest = result.findings.length - messages.length;
  const more = rest > 0 ? markup`<p class="note">And ${rest} more.</p>` : "";
  return markup`<details><summary>${gist}</summary>${messages}${more}</details>`;
}
