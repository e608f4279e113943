import { vec3, type Vec3 } from "../../math/index.ts";
import { vectorAt } from "../body/series.ts";
import type { Analysis, FlightSpan, FrameSpan } from "../contacts/analysis.ts";
import { fitArc } from "../contacts/arc.ts";
import { frameCountOf, meanOver } from "../contacts/spans.ts";
import { reachAt } from "../contacts/trace.ts";
import { tolerances } from "../thresholds.ts";
import { takeFrame, type Draft } from "./draft.ts";
import { centimeters, confidenceOf, frames } from "./words.ts";

/** What is wrong in the air: the arc, the path seen from above, and the spin. */
export function flightFaults(analysis: Analysis): Draft[] {
  const { offset } = analysis.trace;
  return analysis.flights
    .filter(({ judged }) => judged)
    .flatMap((flight) => {
      const span = { startFrame: flight.startFrame - offset, endFrame: flight.endFrame - offset };
      return [arcFault(span, flight, analysis), steering(span, analysis), spin(span, analysis)]
        .filter((draft) => draft !== undefined)
        .map((draft) => ({ ...draft, confidence: draft.confidence * flight.confidence }));
    });
}

function pathOver({ startFrame, endFrame }: FrameSpan, series: Float64Array): Float64Array {
  return series.subarray(startFrame, endFrame + 1);
}

/** How far a path is above the arc of `gravity` between its own ends. */
function offsetsFromArc(path: Float64Array, gravity: number, fps: number): Float64Array {
  const steps = path.length - 1;
  return path.map((value, i) => {
    const chord = path[0] + ((path[steps] - path[0]) * i) / steps;
    return value - chord - (gravity * i * (steps - i)) / (2 * fps * fps);
  });
}

function indexOfLargest(values: Float64Array): number {
  return values.reduce(
    (best, value, i) => (Math.abs(value) > Math.abs(values[best]) ? i : best),
    0,
  );
}

function arcFault(span: FrameSpan, flight: FlightSpan, analysis: Analysis): Draft | undefined {
  const { gravity: expected, trace } = analysis;
  const { gravity, error, roughness } = flight;
  const limits = tolerances(analysis.strict, trace.size);
  const [low, high] = limits.gravity.map((share) => share * expected);
  const heights = pathOver(span, trace.center[1]);
  const { arc: arcLimit, roughness: roughLimit } = limits;

  // A clean parabola far outside the range is no capture error, even if it is too short to stray far.
  const isPlain = error > 4 * roughness && (gravity < 0.9 * low || gravity > 1.25 * high);
  const limit = isPlain ? arcLimit / 2 : arcLimit;
  if (
    (gravity < low || gravity > high) &&
    error > limit &&
    gravity > 0 &&
    roughness < error / 1.5
  ) {
    const floats = gravity < expected;
    return {
      kind: "flight",
      fault: floats ? "floaty" : "heavy",
      ...span,
      complaint: ` ${floats ? "float" : "fall too hard"} (${gravity.toFixed(1)} m/s²)`,
      advice: retiming(heights, flight, analysis),
      size: gravity,
      unit: "m/s²",
      confidence: confidenceOf(error, limit),
    };
  }

  // Straight up and straight down can fit a fair parabola, though neither half falls at all.
  const half = heights.length >> 1;
  const isPeaked = [heights.subarray(0, half), heights.subarray(-half)].every(
    (part) => half > 2 && fitArc(part, trace.fps).gravity < low / 2,
  );
  const isOff = (gravity < low || gravity > high) && error > arcLimit;
  if (!isOff && roughness <= (isPeaked ? roughLimit / 2 : roughLimit)) return undefined;
  const gaps = offsetsFromArc(heights, expected, trace.fps);
  const worst = indexOfLargest(gaps);
  const move = `${gaps[worst] > 0 ? "lower" : "raise"} the body ${centimeters(gaps[worst])}`;
  return {
    kind: "flight",
    fault: roughness > error / 4 ? "jerky" : "floaty",
    ...span,
    complaint: ` leave their arc by up to ${centimeters(gaps[worst])}`,
    advice: `${move} at frame ${takeFrame(analysis, span.startFrame + worst)}, and ease the frames around it into one parabola`,
    size: Math.abs(gaps[worst]),
    unit: "m",
    confidence: confidenceOf(error, roughLimit),
  };
}

/** The two ways to the expected gravity: another height in this time, or this in another time. */
function retiming(heights: Float64Array, flight: FlightSpan, { gravity, trace }: Analysis): string {
  const steps = heights.length - 1;
  const seconds = steps / trace.fps;
  const climb = heights[steps] - heights[0];
  const launch = climb / seconds + (gravity * seconds) / 2;
  const floats = flight.gravity < gravity;
  const peaks = launch > 0 && launch < gravity * seconds && flight.rise > Math.max(climb, 0);
  const isCut = flight.cutAtStart || flight.cutAtEnd;
  const bulge = ((gravity - flight.gravity) * seconds * seconds) / 8;
  const rise = (launch * launch) / (2 * gravity) - flight.rise;
  const byHeight =
    peaks && !isCut
      ? `rise ${centimeters(rise)} ${rise > 0 ? "more" : "less"}`
      : `pass the middle ${centimeters(bulge)} ${floats ? "higher" : "lower"}`;
  const change = frames(steps * (Math.sqrt(flight.gravity / gravity) - 1));
  const byTime = isCut
    ? `${floats ? "shorten" : "lengthen"} them by ${change}`
    : `land ${change} ${floats ? "sooner" : "later"}`;
  return `${byHeight}, or ${byTime}`;
}

function steering(span: FrameSpan, analysis: Analysis): Draft | undefined {
  const { center, fps, size } = analysis.trace;
  const paths = [center[0], center[2]].map((axis) => pathOver(span, axis));
  const stray = Math.hypot(...paths.map((path) => fitArc(path, fps).errorAt(0)));
  const limit = tolerances(analysis.strict, size).steering;
  if (stray <= limit) return undefined;
  const [x, z] = paths.map((path) => offsetsFromArc(path, 0, fps));
  const gaps = x.map((gap, i) => Math.hypot(gap, z[i]));
  const worst = indexOfLargest(gaps);
  return {
    kind: "flight",
    fault: "steering",
    ...span,
    complaint: " steer in the air",
    advice: `move the body ${centimeters(gaps[worst])} at frame ${takeFrame(analysis, span.startFrame + worst)}, onto a straight line at a steady speed from take-off to landing`,
    size: gaps[worst],
    unit: "m",
    confidence: confidenceOf(stray, limit),
  };
}

function spin(span: FrameSpan, analysis: Analysis): Draft | undefined {
  const { kinematics, trace } = analysis;
  // Rates at the very ends reach back to frames on the ground.
  const inset = reachAt(trace.fps);
  const count = frameCountOf(span) - 2 * inset;
  if (count < 3) return undefined;
  const thirds = [0, 1, 2].map((third): Vec3 => {
    const [from, to] = [third, third + 1].map((n) => Math.round((n * count) / 3));
    const start = span.startFrame + inset;
    const part = { startFrame: start + from, endFrame: start + to - 1 };
    const mean = (axis: number): number =>
      meanOver(part, (f) => vectorAt(kinematics.angularMomentum, takeFrame(analysis, f))[axis]);
    return [mean(0), mean(1), mean(2)];
  });
  const change = Math.max(...thirds.map((a, i) => vec3.distance(a, thirds[(i + 1) % 3])));
  // Capture error grows with the spin itself.
  const share = Math.max(...thirds.map(vec3.length)) / 4;
  const limit = Math.max(tolerances(analysis.strict, trace.size).spin, share);
  if (change <= limit) return undefined;
  const amounts = thirds.map((momentum) => vec3.length(momentum).toFixed(2)).join(", ");
  return {
    kind: "spin",
    ...span,
    complaint: ` change their spin in the air by ${change.toFixed(2)} m²/s (${amounts} by thirds)`,
    advice: `start the turn by frame ${takeFrame(analysis, span.startFrame)} and keep it until frame ${takeFrame(analysis, span.endFrame)}; only a tuck or a stretch may change its speed`,
    size: change,
    unit: "m²/s",
    confidence: confidenceOf(change, limit),
  };
}
