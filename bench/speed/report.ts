import { columns } from "../columns.ts";
import type { Comparison } from "./compare.ts";
import type { Result, Timing } from "./measure.ts";

const figure = (x: number): string => String(Number(x.toPrecision(3)));

function cell(result: Result): string {
  if ("failure" in result) return result.failure;
  const { ms, unit, capped, quality } = result;
  return `${figure(ms * unit.perMs)}${capped ? "*" : ""} (${figure(quality.value)}${quality.valid ? "" : " INVALID"})`;
}

function row({ scene, results, fastestPeer }: Comparison): string[] {
  const all = Object.values(results);
  const timing = all.find((result): result is Timing => !("failure" in result));
  return [
    scene,
    timing?.unit.name ?? "",
    ...all.map(cell),
    fastestPeer ?? "-",
    timing?.quality.name ?? "",
  ];
}

function notes({ scene, results }: Comparison): string[] {
  return Object.entries(results).flatMap(([engine, result]) => {
    if ("failure" in result) return `${engine}, ${scene}: ${result.failure}: ${result.reason}`;
    if (!result.capped) return [];
    return `* ${engine}, ${scene}: stopped at the time cap after ${result.steps} steps; left out of the ratio`;
  });
}

const ratioLine = ({ scene, ratio }: Comparison): string =>
  `${scene}: ${ratio === undefined ? "no ratio" : `ratio ${ratio.toFixed(2)}`}`;

/** A table of times, then a line `NAME: ratio R` for each scene. */
export function speedReport(comparisons: Comparison[]): string {
  const header = [
    "scene",
    "unit",
    ...Object.keys(comparisons[0].results),
    "fastest peer",
    "(quality)",
  ];
  return [
    columns([header, ...comparisons.map(row)]),
    ...comparisons.flatMap(notes),
    "",
    ...comparisons.map(ratioLine),
  ].join("\n");
}
