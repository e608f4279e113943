import { remeasure } from "../body/index.ts";
import type { Finding } from "../findings/finding.ts";
import { planFix, type Plan } from "./plan.ts";
import { resample } from "./resample.ts";
import type { Warp } from "./warp.ts";

/** The plan for a retimed take. Its contacts and faults are the source's, at their new frames. */
export function retime(plan: Plan, findings: readonly Finding[], warp: Warp): Plan {
  const { analysis, timeline, settings } = plan;
  const { sourceFrames, moved, addedFrames } = warp;
  const { kinematics, loop } = analysis;
  const marks = (source: Uint8Array): Uint8Array =>
    Uint8Array.from(sourceFrames, (frame) =>
      frame < timeline.first ? 0 : source[timeline.slot(Math.round(frame))],
    );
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
