import type { Analysis } from "../contacts/analysis.ts";
import { frameCountOf, median, valuesOver } from "../contacts/spans.ts";
import { distanceOutside, supportAt } from "../contacts/support.ts";
import { HOLD, tolerances, TOUCH } from "../thresholds.ts";
import { judgedSpans, type Draft } from "./draft.ts";
import { centimeters, confidenceOf } from "./words.ts";

/** Held poses whose centre of mass is outside their support. */
export function balanceFaults(analysis: Analysis): Draft[] {
  const { trace, floor, floorVelocity } = analysis;
  const { center, limbs, fps, size, last } = trace;
  const limit = tolerances(analysis.strict, size).balance;
  const reach = Math.ceil((HOLD.time * fps) / 5);

  const isHeld = (f: number): boolean => {
    const [from, to] = [Math.max(f - reach, 0), Math.min(f + reach, last)];
    let squares = 0;
    for (let axis = 0; axis < 3; axis++) {
      const velocity = ((center[axis][to] - center[axis][from]) * fps) / (to - from);
      squares += (velocity - floorVelocity[axis]) ** 2;
    }
    return squares < HOLD.speed ** 2 * size;
  };
  // A hand on a bar can pull, and a seat has a back: neither need be under the body.
  const isPropped = (f: number): boolean =>
    limbs.some(
      ({ kind, touching, low }) =>
        touching[f] && kind !== "foot" && low[f] > floor + TOUCH.unevenness * size,
    );
  // A polygon a frame is most of the cost of a long still take, and a held pose needs few.
  const stride = Math.ceil(reach / 2);
  const distances = new Map<number, number>();
  const outside = (frame: number): number => {
    const f = frame - (frame % stride);
    const distance =
      distances.get(f) ?? distanceOutside(supportAt(trace, f), [center[0][f], center[2][f]]);
    distances.set(f, distance);
    return distance;
  };

  return judgedSpans(analysis, (f) => isHeld(f) && !isPropped(f) && outside(f) > limit)
    .filter((span) => frameCountOf(span) + reach >= HOLD.time * fps)
    .map((span) => {
      const distance = median(valuesOver(span, outside));
      return {
        kind: "balance",
        ...span,
        complaint: ` hold a pose with its centre of mass ${centimeters(distance)} outside its support`,
        advice: `shift the body ${centimeters(distance)} back over it, move a foot under it, or add the contact that it leans on`,
        size: distance,
        unit: "m",
        // It may lean on something that the file does not show.
        confidence: 0.8 * confidenceOf(distance, limit),
      };
    });
}
