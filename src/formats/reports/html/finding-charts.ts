import { vec3, type Vec3 } from "../../../math/index.ts";
import { vectorAt } from "../../../motion/body/series.ts";
import type { Analysis } from "../../../motion/contacts/analysis.ts";
import type { Finding, FindingKind } from "../../../motion/findings/finding.ts";
import type { Chart, ChartPanel, ChartSeries } from "../../charts/form.ts";
import { pointAt, shownFrame, trueArc } from "../paths.ts";
import { rounded } from "../words.ts";
import { headingOf, spread } from "./figure.ts";

const MAX_POINTS = 120;

export const FRAME_AXIS = { label: "Frame", whole: true };
export const PATH = { name: "Centre of mass", color: 0 };

export const arcStyle = ({ gravity }: Analysis): Omit<ChartSeries, "x" | "y"> => ({
  name: `True arc, ${rounded(gravity, 2)} m/s²`,
  color: 2,
  line: "dashed",
});

interface Subject {
  readonly analysis: Analysis;
  readonly finding: Finding;
  readonly frames: number[];
  readonly centers: Vec3[];
}

const meters = (label: string) => ({ label, unit: "m", minSpan: 0.02 });
const centimeters = (label: string) => ({ label, unit: "cm", minSpan: 2 });

/** The path against the true arc: by frame, and from the side or, if it steers, from above. */
function flightPanels({ analysis, finding, frames, centers }: Subject): ChartPanel[] {
  const arc = frames.map(trueArc(analysis, finding));
  const ahead = headingOf(analysis, finding);
  const along = (direction: Vec3) => (point: Vec3) =>
    vec3.dot(vec3.subtract(point, centers[0]), direction);
  const height = ([, y]: Vec3): number => y - analysis.floor;
  type Measure = (point: Vec3, index: number) => number;
  const both = (x: Measure, y: Measure): ChartSeries[] => [
    { ...PATH, x: centers.map(x), y: centers.map(y), dots: frames.length <= 60 },
    { ...arcStyle(analysis), x: arc.map(x), y: arc.map(y) },
  ];
  const byFrame = { y: meters("Height"), series: both((_, i) => frames[i], height) };
  const x = meters("Along the flight");
  if (finding.fault === "steering") {
    const aside = along(vec3.cross(ahead, vec3.Y));
    return [
      { x, y: meters("Sideways"), series: both(along(ahead), aside), equalScale: true },
      { y: x, series: both((_, i) => frames[i], along(ahead)) },
    ];
  }
  if (along(ahead)(centers.at(-1)!) < 0.05) return [byFrame];
  return [
    byFrame,
    { x, y: meters("Height"), series: both(along(ahead), height), equalScale: true },
  ];
}

function spinPanels({ analysis, frames }: Subject): ChartPanel[] {
  const { angularMomentum } = analysis.kinematics;
  const momenta = frames.map((frame) => vectorAt(angularMomentum, shownFrame(analysis, frame)));
  const series = ["x", "y", "z"].map((axis, i) => ({
    name: `About ${axis}`,
    x: frames,
    y: momenta.map((momentum) => momentum[i]),
  }));
  return [{ y: { label: "Momentum a kg", unit: "m²/s" }, series }];
}

/** From above. */
function supportPanels({ analysis, frames, centers }: Subject): ChartPanel[] {
  const corners = analysis.support(shownFrame(analysis, frames[frames.length >> 1]));
  const closed = [...corners, ...corners.slice(0, 2)];
  const [x, y] = [0, 1].map((axis) => closed.filter((_, i) => i % 2 === axis));
  const series: ChartSeries[] = [
    { ...PATH, x: centers.map(([x]) => x), y: centers.map(([, , z]) => z), dots: true },
    { name: "Support, from above", color: 2, x, y, dots: true },
  ];
  return [{ x: meters("x"), y: meters("z"), series, equalScale: true }];
}

function topplePanels(subject: Subject): ChartPanel[] {
  const { analysis, frames, centers } = subject;
  const series = [{ ...PATH, x: frames, y: centers.map(([, y]) => y - analysis.floor) }];
  return [{ y: meters("Height"), series }, ...supportPanels(subject)];
}

/** A line for each point of the part at fault, such as the heel and the toe. */
function partSeries(
  { analysis, finding, frames }: Subject,
  measure: (point: Vec3, start: Vec3, seconds: number) => number,
): ChartSeries[] {
  const { touchPoints, fps } = analysis.kinematics;
  const nodes = analysis.parts.find(({ name }) => name === finding.part)?.nodes ?? [];
  const part = touchPoints.find(({ node }) => nodes.includes(node))?.part;
  return touchPoints
    .filter((point) => point.part === part)
    .map(({ kind, positions }) => {
      const path = frames.map((frame) => pointAt(analysis, positions, frame));
      const y = path.map(
        (point, i) => 100 * measure(point, path[0], (frames[i] - frames[0]) / fps),
      );
      return { name: kind, x: frames, y };
    });
}

function slidePanels(subject: Subject): ChartPanel[] {
  const series = partSeries(subject, (point, start, seconds) => {
    const planted = vec3.addScaled(start, subject.analysis.floorVelocity, seconds);
    return Math.hypot(point[0] - planted[0], point[2] - planted[2]);
  });
  return [{ y: centimeters("Slid"), series }];
}

function depthPanels(subject: Subject): ChartPanel[] {
  const { analysis, frames } = subject;
  const level = { name: "floor", color: 9, x: frames, y: frames.map(() => 0) };
  const series = partSeries(subject, ([, y]) => y - analysis.floor);
  return [{ y: centimeters("Height"), series: [...series, { ...level, line: "dashed" }] }];
}

const PANELS: Record<FindingKind, (subject: Subject) => ChartPanel[]> = {
  flight: flightPanels,
  spin: spinPanels,
  balance: supportPanels,
  topple: topplePanels,
  slide: slidePanels,
  penetration: depthPanels,
};

/** One or two charts that show a finding, to stand side by side. */
export function findingCharts(analysis: Analysis, finding: Finding): Chart[] {
  const frames = spread(finding, MAX_POINTS);
  const centers = frames.map((frame) => pointAt(analysis, analysis.kinematics.centerOfMass, frame));
  const panels = PANELS[finding.kind]({ analysis, finding, frames, centers });
  const size = { width: 960 / panels.length, height: finding.part ? 230 : 290 };
  return panels.map((panel) => ({ x: FRAME_AXIS, panels: [panel], ...size }));
}
