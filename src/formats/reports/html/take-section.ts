import type { Analysis } from "../../../motion/contacts/analysis.ts";
import type { Finding } from "../../../motion/findings/finding.ts";
import type { Chart } from "../../charts/form.ts";
import { chartSvg } from "../../charts/svg.ts";
import { assumedRows } from "../assumed.ts";
import type { CheckedTake } from "../file-report.ts";
import { capitalized, FLIGHT_HEADINGS, flightRows, percent } from "../words.ts";
import { sizeOf, titleOf } from "../words.ts";
import { curvesChart } from "./curves.ts";
import { type Figure, figureOf } from "./figure.ts";
import { findingCharts } from "./finding-charts.ts";
import { card, type Content, Markup, markup, table, tag } from "./page.ts";
import { player } from "./player.ts";
import { poseStrip } from "./pose-strip.ts";

/** A take's share of what one page may hold. */
export interface Allowance {
  /** The findings that get pictures. The rest get a row each. */
  readonly pictured: ReadonlySet<Finding>;
  readonly poses: number;
  readonly rows: number;
}

const drawn = (chart: Chart): Markup => new Markup(chartSvg(chart));

const headed = (heading: string, content: Content): Markup => markup`<h2>${heading}</h2>${content}`;

const playButton = ({ startFrame, endFrame }: Finding): Markup =>
  markup`<button data-from="${startFrame}" data-to="${endFrame}">Play</button>`;

export function takeSection(take: CheckedTake, { pictured, poses, rows }: Allowance): Markup {
  const { analysis, report } = take;
  const figure = figureOf(analysis.kinematics);
  const shown = report.findings.filter((finding) => pictured.has(finding));
  const listed = report.findings.filter((finding) => !pictured.has(finding)).map(findingRow);
  const findings = [
    shown.map((finding) => findingCard(analysis, figure, finding)),
    listed.length > 0 ? table(["Finding", "Confidence", "What to do", ""], listed, rows) : "",
  ];
  const assumed = assumedRows(report).map(([topic, flag, text]) => [
    markup`<span class="unbroken">${topic}</span>`,
    text,
    markup`<code>${flag}</code>`,
  ]);
  return markup`<section>${[
    player(take, figure, shown, poses),
    report.findings.length > 0 ? headed("Findings", findings) : "",
    headed("Centre of mass", card(drawn(curvesChart(take)))),
    report.flights.length > 0
      ? headed("Flights", table(FLIGHT_HEADINGS, flightRows(report), rows))
      : "",
    headed("Assumed", table(["What", "Value", "To override it"], assumed)),
  ]}</section>\n`;
}

function findingRow(finding: Finding): Content[] {
  return [titleOf(finding), percent(finding.confidence), finding.message, playButton(finding)];
}

function findingCard(analysis: Analysis, figure: Figure, finding: Finding): Markup {
  const facts = [
    tag(sizeOf(finding), "findings"),
    tag(`confidence ${percent(finding.confidence)}`),
  ];
  return card(
    markup`<div class="row"><h3>${titleOf(finding)}</h3>${facts}${playButton(finding)}</div>
<p>${capitalized(finding.message)}</p>${poseStrip(analysis, figure, finding)}
<div class="pair">${findingCharts(analysis, finding).map(drawn)}</div>`,
    "finding",
  );
}
