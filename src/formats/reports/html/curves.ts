import type { Chart, ChartPanel, ChartRange } from "../../charts/form.ts";
import type { CheckedTake } from "../file-report.ts";
import { trueArcs, withinTake } from "../paths.ts";
import { arcStyle, FRAME_AXIS, PATH } from "./finding-charts.ts";

const WIDTH = 960;

/** The centre of mass along x, y and z, with the flights' true arcs and the findings shaded. */
export function curvesChart(take: CheckedTake): Chart {
  const { analysis } = take;
  const { firstFrame, kinematics } = analysis;
  const length = kinematics.frameCount - firstFrame;
  const x = Float64Array.from({ length }, (_, step) => firstFrame + step);
  const arcs = analysis.flights.length > 0 ? trueArcs(analysis) : undefined;
  const panels = ["x", "y, up", "z"].map((label, axis): ChartPanel => {
    const along = (series: Float64Array): Float64Array =>
      x.map((frame) => series[3 * frame + axis]);
    const arc = arcs ? [{ ...arcStyle(analysis), x, y: along(arcs) }] : [];
    const series = [{ ...PATH, x, y: along(kinematics.centerOfMass) }, ...arc];
    return { y: { label, unit: "m", minSpan: 0.1 }, series };
  });
  return { x: FRAME_AXIS, panels, ranges: rangesOf(take), width: WIDTH };
}

/** Findings that overlap, or lie within two pixels, share one band. */
function rangesOf({ analysis, report }: CheckedTake): ChartRange[] {
  const spans = report.findings
    .flatMap((finding) =>
      withinTake(analysis, finding).map((span) => ({
        ...span,
        word: finding.fault ?? finding.kind,
      })),
    )
    .sort((a, b) => a.startFrame - b.startFrame);
  const bands: { from: number; to: number; words: Set<string> }[] = [];
  for (const { startFrame, endFrame, word } of spans) {
    const last = bands.at(-1);
    if (last && startFrame - last.to <= (2 * report.frameCount) / WIDTH) {
      last.to = Math.max(last.to, endFrame);
      last.words.add(word);
    } else bands.push({ from: startFrame, to: endFrame, words: new Set([word]) });
  }
  return bands.map(({ from, to, words }) => ({ from, to, label: [...words].join(", ") }));
}
