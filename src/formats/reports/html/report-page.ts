import type { Finding } from "../../../motion/findings/finding.ts";
import type { CheckedTake, FileReport } from "../file-report.ts";
import { capitalized, counted, durationOf, nameOf, tally } from "../words.ts";
import { card, type Markup, markup, note, page, table, tag } from "./page.ts";
import { PLAYER_SCRIPT } from "./player-script.ts";
import { takeSection } from "./take-section.ts";

/** What one page holds at most, however long the takes are and however many. */
const MOST = { takes: 24, pictures: 24, poses: 2400, rows: 1000, warnings: 20 };

const verdictOf = ({ length }: readonly Finding[]): Markup =>
  tag(capitalized(counted(length, "finding")), length > 0 ? "findings" : "clean");

export function reportPage(report: FileReport, takes: readonly CheckedTake[]): string {
  const hasFindings = (take: CheckedTake): number => Math.sign(take.report.findings.length);
  const chosen = best(takes, MOST.takes, hasFindings);
  const shown = [...chosen];
  const findings = shown.flatMap((take) => take.report.findings);
  const allowance = {
    // Flights are what pictures explain best.
    pictured: best(
      findings,
      MOST.pictures,
      (one) => one.confidence + Number(one.kind === "flight"),
    ),
    poses: Math.floor(MOST.poses / shown.length),
    rows: Math.floor(MOST.rows / shown.length),
  };
  const several = takes.length > 1;
  const sections = shown.map((take) => [
    several ? heading(take) : "",
    takeSection(take, allowance),
  ]);
  const warnings = report.warnings
    .slice(0, MOST.warnings)
    .map((warning) => markup`<p><b>Warning:</b> ${warning}</p>`);
  return page({
    title: report.file.split(/[\\/]/).at(-1)!,
    subtitle: several ? counted(takes.length, "animation") : subtitleOf(report, takes[0]),
    verdict: verdictOf(report.findings),
    content: [
      warnings.length > 0 ? card(warnings, "warnings") : "",
      several ? overview(takes, chosen) : "",
      sections,
    ],
    script: PLAYER_SCRIPT,
  });
}

/** The earlier of two that score the same comes first. */
function best<Item>(
  items: readonly Item[],
  count: number,
  score: (item: Item) => number,
): Set<Item> {
  return new Set([...items].sort((a, b) => score(b) - score(a)).slice(0, count));
}

function subtitleOf({ file }: FileReport, { report }: CheckedTake): string {
  return (file.includes(report.name) ? "" : `${report.name}: `) + durationOf(report);
}

function heading(take: CheckedTake): Markup {
  const { index, report } = take;
  return markup`<h2 class="take" id="take-${index}">${nameOf(take)} <small>${durationOf(report)}</small></h2>`;
}

function overview(takes: readonly CheckedTake[], shown: ReadonlySet<CheckedTake>): Markup {
  const rows = takes.map((take) => [
    take.index,
    shown.has(take) ? markup`<a href="#take-${take.index}">${nameOf(take)}</a>` : nameOf(take),
    durationOf(take.report),
    take.report.flights.length,
    verdictOf(take.report.findings),
    tally(take.report.findings),
  ]);
  const headings = ["#", "Animation", "Length", "Flights", "Result", "Detail"];
  const rest = shown.size < takes.length ? note("To picture another, give --animation.") : "";
  return markup`${table(headings, rows, MOST.rows)}${rest}`;
}
