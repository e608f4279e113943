import type { Analysis, FlightSpan, FrameSpan } from "../contacts/analysis.ts";
import type { Finding, FindingKind } from "../findings/finding.ts";
import type { FixSettings } from "./options.ts";
import { framesOf, Timeline } from "./timeline.ts";

/** A flight to mend, from the last frame on the ground to the first that is on it again. */
export interface Leap extends FrameSpan {
  readonly flight: FlightSpan;
  readonly offArc: boolean;
  readonly spins: boolean;
}

/** What a fix needs of an analysis: the part that can be carried over to a retimed take. */
type Groundwork = Omit<Analysis, "trace" | "support" | "contacts">;

/** The faults to mend, and what a fix must respect. */
export interface Plan {
  readonly analysis: Groundwork;
  readonly settings: FixSettings;
  readonly timeline: Timeline;
  readonly leaps: readonly Leap[];
  readonly topples: readonly Finding[];
  readonly slides: readonly Finding[];
  readonly sinkings: readonly Finding[];
  /** 1 on each frame of any flight. */
  readonly airborne: Uint8Array;
  /** 1 on each frame that a blend may not enter: in the air, exempt, or lying on something. */
  readonly barred: Uint8Array;
}

export function planFix(
  analysis: Groundwork,
  findings: readonly Finding[],
  settings: FixSettings,
): Plan {
  const { kinematics, firstFrame, loop, flights, parts, exempt } = analysis;
  const timeline = new Timeline(firstFrame, kinematics.frameCount, kinematics.fps, loop);
  const found = (kind: FindingKind, wanted: boolean): Finding[] =>
    wanted && settings.strength > 0 ? findings.filter((finding) => finding.kind === kind) : [];
  const offArc = timeline.mark(found("flight", true));
  const spinning = timeline.mark(found("spin", settings.keepMomentum));
  const leaps = flights.map((flight) => {
    const slots = framesOf(flight).map((frame) => timeline.slot(frame));
    const { startFrame, endFrame } = flight;
    return {
      flight,
      startFrame: timeline.has(startFrame - 1) ? startFrame - 1 : startFrame,
      endFrame: timeline.has(endFrame + 1) ? endFrame + 1 : endFrame,
      offArc: slots.some((slot) => offArc[slot]),
      spins: slots.some((slot) => spinning[slot]),
    };
  });
  const airborne = timeline.mark(flights);
  const trunk = parts.filter(({ kind }) => kind === "body");
  return {
    analysis,
    settings,
    timeline,
    leaps: leaps.filter(({ offArc, spins }) => offArc || spins),
    topples: found("topple", settings.retimeTopples),
    slides: found("slide", settings.pinFeet),
    sinkings: found("penetration", settings.pinFeet),
    airborne,
    barred: airborne.map((flying, frame) =>
      Number(flying || exempt[frame] || trunk.some(({ touching }) => touching[frame])),
    ),
  };
}
