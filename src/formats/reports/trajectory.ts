import { vectorAt } from "../../motion/body/series.ts";
import type { CheckedTake } from "./file-report.ts";
import { framesIn, shownFrame, trueArcs } from "./paths.ts";

export type Row = readonly (string | number | undefined)[];

const xyz = (prefix: string): string[] => ["x", "y", "z"].map((axis) => prefix + axis);

export const TRAJECTORY_COLUMNS = [
  "frame",
  "time",
  ...["", "v", "a", "l", "arc_"].flatMap(xyz),
  "flight",
  "contacts",
  "findings",
];

/** A micrometre is finer than any capture, and more digits would double a file. */
const trimmed = (value: number): number | undefined =>
  Number.isFinite(value) ? Math.round(value * 1e6) / 1e6 + 0 : undefined;

/** A row for each frame, under `TRAJECTORY_COLUMNS`. */
export function* trajectoryRows({ analysis, report }: CheckedTake): Generator<Row> {
  const { centerOfMass, velocity, acceleration, angularMomentum } = analysis.kinematics;
  const arcs = trueArcs(analysis);
  const faults = new Map<number, Set<string>>();
  for (const finding of report.findings) {
    for (const frame of framesIn(finding)) {
      const shown = shownFrame(analysis, frame);
      faults.set(shown, (faults.get(shown) ?? new Set<string>()).add(finding.kind));
    }
  }
  const vectors = [centerOfMass, velocity, acceleration, angularMomentum, arcs];
  for (let frame = 0; frame < report.frameCount; frame++) {
    const touching = analysis.parts.filter((part) => part.touching[frame]);
    yield [
      frame,
      trimmed(frame / report.fps),
      ...vectors.flatMap((series) => vectorAt(series, frame).map(trimmed)),
      Number.isNaN(arcs[3 * frame]) ? 0 : 1,
      touching.map(({ name }) => name).join(" + ") || undefined,
      [...(faults.get(frame) ?? [])].join(" + ") || undefined,
    ];
  }
}
