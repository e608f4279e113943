import { vec3, type Vec3 } from "../../../math/index.ts";
import type { Analysis } from "../../../motion/contacts/analysis.ts";
import type { Finding } from "../../../motion/findings/finding.ts";
import { element, FAINT_INK, label, pixels } from "../../charts/markup.ts";
import { pointAt, shownFrame, trueArc } from "../paths.ts";
import { type Figure, spread, viewAngle } from "./figure.ts";
import { Markup } from "./page.ts";
import { COLORS } from "./style.ts";

const POSES = 7;
const CURVE_POINTS = 60;

// In pixels.
const WIDTH = 960;
const CELL = WIDTH / POSES;
const TALLEST = 240;
const MARGIN = 12;
const CAPTION = 24;

type Point = readonly [x: number, y: number];

const through = (points: readonly Point[]): string =>
  `M${points.map((point) => point.map(pixels).join()).join(" ")}`;

const line = (points: readonly Point[], stroke: string, width: number, dash?: string): string =>
  element("path", { d: through(points), stroke, "stroke-width": width, "stroke-dasharray": dash });

const disc = ([cx, cy]: Point, r: number, fill: string, stroke?: string): string =>
  element("circle", { cx, cy, r, fill, stroke, "stroke-width": stroke && 2 });

/** Poses side by side. Time runs to the right, so a flight's centre of mass draws its parabola. */
export function poseStrip(analysis: Analysis, figure: Figure, finding: Finding): Markup {
  const frames = spread(finding, POSES);
  const angle = viewAngle(analysis, finding);
  const across: Vec3 = [Math.cos(angle), 0, Math.sin(angle)];
  const poses = frames.map((frame) => figure.points.map((one) => pointAt(analysis, one, frame)));
  const arc = finding.kind === "flight" ? trueArc(analysis, finding) : undefined;

  const { floor, kinematics } = analysis;
  const heights = [...poses.flat(), ...(arc ? frames.map(arc) : [])].map(([, y]) => y);
  const lowest = Math.min(...heights);
  // A floor far below would leave the figures tiny.
  const bottom = lowest - floor > kinematics.height ? lowest : Math.min(floor, lowest);
  const top = Math.max(...heights) + (figure.head?.radius ?? 0);
  const reach = Math.max(
    ...poses.flatMap((pose) =>
      pose.map((p) => Math.abs(vec3.dot(vec3.subtract(p, pose[0]), across))),
    ),
  );
  // Neighbours may overlap a little, but the outer poses stay on the page.
  const scale = Math.min(TALLEST / (top - bottom || 1), (0.7 * CELL) / (reach || 1));
  const ground = MARGIN + (top - bottom) * scale;
  const inset = Math.max(CELL / 2, reach * scale + MARGIN);
  const { startFrame, endFrame } = finding;
  const toX = (frame: number): number =>
    frames.length === 1
      ? WIDTH / 2
      : inset + ((WIDTH - 2 * inset) * (frame - startFrame)) / (endFrame - startFrame);
  const toY = (y: number): number => ground - (y - bottom) * scale;

  const curve = (at: (frame: number) => Vec3): Point[] =>
    spread(finding, CURVE_POINTS).map((frame) => [toX(frame), toY(at(frame)[1])]);
  const center = (frame: number): Vec3 => pointAt(analysis, kinematics.centerOfMass, frame);
  const atFault = analysis.parts.find(({ name }) => name === finding.part)?.nodes ?? [];
  const drawn = frames.map((frame, i) => {
    const place = (point: Vec3): Point => [
      toX(frame) + vec3.dot(vec3.subtract(point, poses[i][0]), across) * scale,
      toY(point[1]),
    ];
    const points = poses[i].map(place);
    const marks = atFault.map((node) => pointAt(analysis, kinematics.world(node).positions, frame));
    const hasPlumb = finding.kind === "balance" || finding.kind === "topple";
    return [
      ...marks.map((mark) => disc(place(mark), 7, `${COLORS.finding}88`)),
      ...figure.sticks.map(([from, to, color]) => line([points[from], points[to]], color, 2.6)),
      figure.head &&
        disc(points[figure.head.point], figure.head.radius * scale, "#fff", COLORS.body),
      hasPlumb ? line([points[0], [points[0][0], ground]], COLORS.finding, 1.5, "3 4") : "",
      arc && disc([toX(frame), toY(arc(frame)[1])], 4.5, "#fff", COLORS.arc),
      disc(points[0], 5, COLORS.path, "#fff"),
      label(`${shownFrame(analysis, frame)}`, { x: toX(frame), y: ground + 20, fill: FAINT_INK }),
    ].join("");
  });
  const level: Point[] = [0, WIDTH].map((x) => [x, toY(floor)]);
  const content = [
    bottom <= floor ? line(level, COLORS.floor, 1.5) : "",
    arc ? line(curve(center), COLORS.path, 1.8) + line(curve(arc), COLORS.arc, 1.8, "5 5") : "",
    ...drawn,
  ];
  const frame = {
    class: "poses",
    viewBox: `0 0 ${WIDTH} ${Math.ceil(ground + CAPTION)}`,
    role: "img",
    "aria-label": "Poses",
    fill: "none",
    "stroke-linecap": "round",
    "font-size": 12,
    "text-anchor": "middle",
  };
  return new Markup(element("svg", frame, content.join("")));
}
