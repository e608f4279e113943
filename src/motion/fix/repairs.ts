import { vec3 } from "../../math/index.ts";
import type { Kinematics } from "../body/kinematics.ts";
import type { FrameSpan } from "../contacts/analysis.ts";
import type { Finding, FindingKind } from "../findings/finding.ts";
import type { Plan } from "./plan.ts";
import { framesOf } from "./timeline.ts";

/** A fault that was worked on. Its frames are those of the source. */
export interface Repair extends FrameSpan {
  readonly kind: FindingKind;
  /** What was done, in frames and centimetres. */
  readonly message: string;
}

/** In words, what became of each fault of `plan`. `retimed` has the same faults at their new frames. */
export function describeRepairs(plan: Plan, retimed: Plan, fixed: Kinematics): Repair[] {
  const { timeline } = plan;
  const repair = (
    kind: FindingKind,
    { startFrame, endFrame }: FrameSpan,
    done: string,
  ): Repair => ({
    kind,
    startFrame,
    endFrame,
    message: `frames ${startFrame}-${timeline.slot(endFrame)}: ${done}`,
  });
  const repairs = plan.leaps.flatMap(({ flight, offArc, spins }, i) => {
    const now = retimed.leaps[i];
    const path = (body: Kinematics) =>
      framesOf(now).map((frame) => retimed.timeline.point(body.centerOfMass, frame));
    const [before, after] = [path(retimed.analysis.kinematics), path(fixed)];
    const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b));
    const rise = most(after.map(([, y]) => y)) - most(before.map(([, y]) => y));
    const aside = most(
      after.map(([x, , z], at) => vec3.distance([x, before[at][1], z], before[at])),
    );
    const arc = [
      "flight put on its arc",
      ...timing(flight, now.flight),
      ...centimeters(rise, rise > 0 ? "higher" : "lower"),
      ...centimeters(aside, "sideways"),
    ].join(", ");
    return [
      ...(offArc ? [repair("flight", flight, arc)] : []),
      ...(spins ? [repair("spin", flight, "root turned to keep angular momentum")] : []),
    ];
  });
  const foot = (done: string) => (finding: Finding) =>
    repair(finding.kind, finding, `${finding.part} ${done}`);
  return [
    ...repairs,
    ...plan.topples.map((fall, i) =>
      repair("topple", fall, ["fall retimed", ...timing(fall, retimed.topples[i])].join(", ")),
    ),
    ...plan.slides.map(foot("pinned")),
    ...plan.sinkings.map(foot("lifted out of the floor")),
  ].sort((a, b) => a.startFrame - b.startFrame);
}

function timing(before: FrameSpan, after: FrameSpan): string[] {
  const [was, is] = [before, after].map(({ startFrame, endFrame }) => endFrame - startFrame + 1);
  return was === is ? [] : [`in ${is} frames instead of ${was}`];
}

function centimeters(meters: number, way: string): string[] {
  const whole = Math.round(100 * Math.abs(meters));
  return whole === 0 ? [] : [`${whole} cm ${way}`];
}
