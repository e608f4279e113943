import { vec3 } from "../../math/index.ts";
import type { Analysis, FrameSpan } from "../contacts/analysis.ts";
import { frameCountOf, maxOver, meanOver, median } from "../contacts/spans.ts";
import type { Limb, Trace } from "../contacts/trace.ts";
import { CYCLE, SKIM, tolerances, TOUCH } from "../thresholds.ts";
import { judgedSpans, takeFrame, type Draft } from "./draft.ts";
import { centimeters, confidenceOf } from "./words.ts";

/** Feet that slide, and feet under the floor. */
export function footFaults(analysis: Analysis): Draft[] {
  return analysis.trace.limbs
    .filter(({ kind }) => kind === "foot")
    .flatMap((foot) => [...slides(foot, analysis), ...penetrations(foot, analysis)]);
}

function slides(foot: Limb, analysis: Analysis): Draft[] {
  const { trace, floorVelocity, strict } = analysis;
  // The feet of a body that hangs may brush the ground.
  const hangs = (f: number): boolean =>
    trace.limbs.some(
      ({ kind, touching, low }) => kind === "hand" && touching[f] && low[f] > trace.center[1][f],
    );
  return judgedSpans(analysis, (f) => foot.touching[f] === 1 && !hangs(f)).flatMap(
    (contact): Draft[] => {
      const { distance, ...span } = driftOver(
        strict ? contact : settled(contact, foot, trace),
        foot,
        analysis,
      );
      const floorTravel = (vec3.length(floorVelocity) * frameCountOf(contact)) / trace.fps;
      const { slide } = tolerances(strict, trace.size);
      const allowance = isSkim(span, foot, trace) ? SKIM.allowance : 1;
      const limit = strict ? slide : slide * allowance + CYCLE.slack * floorTravel;
      if (distance <= limit) return [];
      const where = floorTravel > 0 ? "move it with the floor from" : "hold it";
      return [
        {
          kind: "slide",
          part: foot.name,
          ...span,
          complaint: ` slide the ${foot.name} ${centimeters(distance)}`,
          advice: `${where} where it is on frame ${takeFrame(analysis, span.startFrame)}, or lift it`,
          size: distance,
          unit: "m",
          confidence: confidenceOf(distance, limit),
        },
      ];
    },
  );
}

/** A contact less the instants at its ends in which the foot still lands, or already leaves. */
function settled(contact: FrameSpan, { speed }: Limb, { fps }: Trace): FrameSpan {
  let { startFrame, endFrame } = contact;
  const usual = median(speed.subarray(startFrame, endFrame + 1));
  const instant = Math.min(SKIM.time * fps, frameCountOf(contact) / 4);
  for (let i = 1; i <= instant && speed[startFrame] > SKIM.haste * usual; i++) startFrame++;
  for (let i = 1; i <= instant && speed[endFrame] > SKIM.haste * usual; i++) endFrame--;
  return { startFrame, endFrame };
}

/** Whether a foot that moves may bear no weight. */
function isSkim(span: FrameSpan, foot: Limb, { limbs, fps, size }: Trace): boolean {
  const pace = meanOver(span, (f) => foot.speed[f]);
  const still = Math.min(pace / 2, TOUCH.restSpeed * Math.sqrt(size));
  const anotherStands = (f: number): number =>
    Number(limbs.some((limb) => limb !== foot && limb.touching[f] && limb.speed[f] < still));
  return frameCountOf(span) < SKIM.time * fps || meanOver(span, anotherStands) > 0.5;
}

/**
 * How far a foot gets from where it was put down, and the frames that take it there. Each step is
 * that of the point that moves least, so that a roll or a pivot on heel or toe counts for nothing.
 */
function driftOver(
  contact: FrameSpan,
  foot: Limb,
  analysis: Analysis,
): FrameSpan & { distance: number } {
  const { floorVelocity, trace } = analysis;
  const [groundX, , groundZ] = vec3.scale(floorVelocity, 1 / trace.fps);
  const distances = new Float64Array(frameCountOf(contact));
  const level = median(foot.low.subarray(contact.startFrame, contact.endFrame + 1));
  // A foot that is still coming down, or already lifting, is not planted.
  const isDown = (f: number): boolean =>
    Math.abs(foot.low[f] - level) < TOUCH.clearance * trace.size;
  let [x, z, peak] = [0, 0, 0];
  for (let i = 1; i < distances.length; i++) {
    const f = contact.startFrame + i;
    let [stepX, stepZ] = isDown(f - 1) && isDown(f) ? [Infinity, Infinity] : [0, 0];
    for (const path of foot.paths) {
      const dx = path[0][f] - path[0][f - 1] - groundX;
      const dz = path[2][f] - path[2][f - 1] - groundZ;
      if (dx * dx + dz * dz < stepX * stepX + stepZ * stepZ) [stepX, stepZ] = [dx, dz];
    }
    x += stepX;
    z += stepZ;
    distances[i] = Math.sqrt(x * x + z * z);
    if (distances[i] > distances[peak]) peak = i;
  }
  const distance = distances[peak];
  const end = distances.findIndex((value) => value >= 0.98 * distance);
  const start = distances.subarray(0, end).findLastIndex((value) => value <= 0.02 * distance);
  const { startFrame } = contact;
  return { startFrame: startFrame + Math.max(start, 0), endFrame: startFrame + end, distance };
}

function penetrations(foot: Limb, analysis: Analysis): Draft[] {
  const { floor, trace } = analysis;
  const limit = tolerances(analysis.strict, trace.size).depth;
  const depthAt = (f: number): number => floor - foot.low[f];
  return judgedSpans(analysis, (f) => depthAt(f) > limit / 2).flatMap((span): Draft[] => {
    const depth = maxOver(span, depthAt);
    const isGlitch = frameCountOf(span) < Math.max(2, (SKIM.time / 2) * trace.fps);
    if (depth <= limit || (isGlitch && !analysis.strict)) return [];
    let deepest = span.startFrame;
    while (depthAt(deepest) < depth) deepest++;
    return [
      {
        kind: "penetration",
        part: foot.name,
        ...span,
        complaint: ` put the ${foot.name} through the floor`,
        advice: `raise it ${centimeters(depth)} at frame ${takeFrame(analysis, deepest)}`,
        size: depth,
        unit: "m",
        confidence: confidenceOf(depth, limit),
      },
    ];
  });
}
