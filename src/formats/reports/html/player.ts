import { vectorAt } from "../../../motion/body/series.ts";
import type { FrameSpan } from "../../../motion/contacts/analysis.ts";
import type { CheckedTake } from "../file-report.ts";
import { trueArcs, withinTake } from "../paths.ts";
import { type Figure, spread, viewAngle } from "./figure.ts";
import { card, type Markup, markup, note } from "./page.ts";
import { timeline } from "./timeline.ts";

/** The player blends between poses, so this many a second are smooth. */
const POSES_A_SECOND = 30;

const POSES_A_FINDING = 60;

/** Positions are stored as whole parts of the body's height: 2 mm each, for a person. */
const STEPS_A_HEIGHT = 900;

/** A stick figure that plays the take, from `budget` poses at most and more at each of `close`. */
export function player(
  take: CheckedTake,
  figure: Figure,
  close: readonly FrameSpan[],
  budget: number,
): Markup {
  const { analysis, report } = take;
  const { fps, frameCount } = report;
  const whole = { startFrame: analysis.firstFrame, endFrame: frameCount - 1 };
  const wanted = ({ startFrame, endFrame }: FrameSpan): number =>
    Math.ceil(((endFrame - startFrame) * POSES_A_SECOND) / fps) + 1;
  const closer = close
    .flatMap((span) => withinTake(analysis, span))
    .flatMap((span) => spread(span, Math.min(wanted(span), POSES_A_FINDING)));
  const frames = [...new Set([...spread(whole, Math.min(wanted(whole), budget)), ...closer])];
  frames.sort((a, b) => a - b);

  const scale = STEPS_A_HEIGHT / analysis.kinematics.height;
  const steps = (meters: number): number => Math.round(meters * scale);
  const arcs = trueArcs(analysis);
  // The centre of mass, then the rest as offsets from it, which take fewer digits.
  const poses = frames.map((frame) => {
    const [center, ...joints] = figure.points.map((series) => vectorAt(series, frame));
    const offsets = joints.flatMap((joint) => joint.map((value, axis) => value - center[axis]));
    return [center[0], center[1] - analysis.floor, center[2], ...offsets].map(steps);
  });
  const data = {
    fps,
    frameCount,
    frames,
    poses,
    arc: frames.map((frame) => {
      const [x, y, z] = vectorAt(arcs, frame);
      return Number.isNaN(y) ? 0 : [x, y - analysis.floor, z].map(steps);
    }),
    sticks: figure.sticks,
    head: figure.head && [figure.head.point, steps(figure.head.radius)],
    height: STEPS_A_HEIGHT,
    floorVelocity: analysis.floorVelocity.map(steps),
    angle: viewAngle(analysis, whole),
  };
  const thinned =
    wanted(whole) > budget ? " Away from the pictured findings, it skips frames." : "";
  const help = `Drag to turn. Blue is the centre of mass, and dashed green its true arc.${thinned}`;
  return card(
    markup`<canvas data-take="${JSON.stringify(data)}"></canvas>
<div class="row"><button class="play">Play</button><select aria-label="Speed"><option value="1">1×</option><option value="0.5">½×</option><option value="0.25">¼×</option></select>
<input type="range" aria-label="Frame" min="${whole.startFrame}" max="${whole.endFrame}" value="${startOf(close[0] ?? whole, whole)}"><output></output></div>
${timeline(take)}${note(help)}`,
    "player",
  );
}

/** The page opens on the middle of the first finding. */
function startOf({ startFrame, endFrame }: FrameSpan, whole: FrameSpan): number {
  return Math.min((startFrame + endFrame) >> 1, whole.endFrame);
}
