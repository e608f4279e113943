import { remeasure } from "../body/index.ts";
import type { Span } from "../contacts/analysis.ts";
import type { Finding } from "../findings/finding.ts";
import { planFix, type Plan } from "./plan.ts";
import { resample } from "./resample.ts";
import type { Warp } from "./warp.ts";

/** The plan for a retimed take. Its contacts and faults are the source's, at their new frames. */
export function retime(plan: Plan, findings: readonly Finding[], warp: Warp): Plan {
  const { analysis, timeline, settings } = plan;
  const { sourceFrames, frameOf, addedFrames } = warp;
  const { kinematics, loop } = analysis;
  const marks = (source: Uint8Array): Uint8Array =>
    Uint8Array.from(sourceFrames, (frame) =>
      frame < timeline.first ? 0 : source[timeline.slot(Math.round(frame))],
    );
  const edge = (frame: number): number =>
    (frameOf(frame) + frameOf(frame + 1)) / 2 + (timeline.has(frame) ? 0 : -0.5);
  const moved = <Kind extends Span>(span: Kind): Kind => {
    const startFrame = Math.ceil(edge(span.startFrame - 1));
    return { ...span, startFrame, endFrame: Math.max(startFrame, Math.floor(edge(span.endFrame))) };
  };
  const retimed = {
    ...analysis,
    kinematics: remeasure(kinematics, resample(kinematics.take, sourceFrames, timeline)),
    loop: loop && { ...loop, period: loop.period + addedFrames },
    parts: analysis.parts.map((part) => ({ ...part, touching: marks(part.touching) })),
    flights: analysis.flights.map(moved),
    exempt: marks(analysis.exempt),
  };
  return planFix(retimed, findings.map(moved), settings);
}
