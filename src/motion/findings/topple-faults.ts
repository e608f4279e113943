import { vec3, type Vec3 } from "../../math/index.ts";
import { followFall, taylorMethod } from "../../rules/inverted-pendulum.ts";
import type { Analysis, FrameSpan } from "../contacts/analysis.ts";
import { maxOver, meanOver, minOver } from "../contacts/spans.ts";
import { reachAt, type Trace } from "../contacts/trace.ts";
import { FALL, tolerances, TOUCH } from "../thresholds.ts";
import { judgedSpans, takeFrame, type Draft } from "./draft.ts";
import { confidenceOf, frames } from "./words.ts";

/** Falls about planted feet that do not gather speed as an inverted pendulum does. */
export function toppleFaults(analysis: Analysis): Draft[] {
  const { trace } = analysis;
  const { limbs, center, fps, last, size } = trace;
  const reach = reachAt(fps);
  const isOnFeetAlone = (f: number): boolean =>
    limbs.some(({ touching }) => touching[f]) &&
    limbs.every(({ kind, touching }) => kind === "foot" || !touching[f]);
  const sinks = (f: number): boolean =>
    center[1][Math.min(f + reach, last)] < center[1][Math.max(f - reach, 0)];
  return judgedSpans(analysis, (f) => sinks(f) && isOnFeetAlone(f))
    .filter((span) => center[1][span.startFrame] - center[1][span.endFrame] > TOUCH.leverage * size)
    .flatMap((span) => judgeFall(span, analysis) ?? []);
}

/** From the middle of the feet that stay down through `span` to the centre of mass. */
function leverOver(
  span: FrameSpan,
  { limbs, center, size }: Trace,
): ((f: number) => Vec3) | undefined {
  const { startFrame, endFrame } = span;
  const planted = limbs.filter(({ touching }) => meanOver(span, (f) => touching[f]) > 0.9);
  const paths = planted.flatMap((limb) => limb.paths);
  if (paths.length === 0) return undefined;
  const middle = (f: number): Vec3 =>
    vec3.scale(
      paths.map(([x, y, z]): Vec3 => [x[f], y[f], z[f]]).reduce(vec3.add),
      1 / paths.length,
    );
  const pivot = middle(startFrame);
  const footLength = 0.3 * size;
  if (vec3.distance(pivot, middle(endFrame)) > footLength) return undefined;
  return (f) => vec3.subtract([center[0][f], center[1][f], center[2][f]], pivot);
}

function judgeFall(descent: FrameSpan, analysis: Analysis): Draft | undefined {
  const { trace, kinematics, gravity: expected } = analysis;
  const { fps } = trace;
  const lever = leverOver(descent, trace);
  if (!lever) return undefined;
  const lean = (f: number): number => vec3.angleBetween(lever(f), vec3.Y);
  const lengthAt = (f: number): number => vec3.length(lever(f));
  const reach = reachAt(fps);
  // The last frames' rates take in the stop on the ground.
  let [from, to] = [descent.startFrame + reach, descent.endFrame - 2 * reach];
  while (from < to && lean(from) < FALL.from) from++;
  while (to > from && lean(to) > Math.PI / 2 - FALL.from) to--;
  const span = { startFrame: from, endFrame: to };
  if (to - from < 2 || lean(to) < FALL.past || lean(to) - lean(from) < FALL.turn) return undefined;
  if (minOver(span, lengthAt) < FALL.stiffness * maxOver(descent, lengthAt)) return undefined;

  // θ'² = c − 2 (g / L) cos θ, where L = l + k² / l allows for the body's own inertia.
  const length = meanOver(span, lengthAt);
  const axis = vec3.normalize(vec3.cross(vec3.Y, lever(to)));
  const at = 6 * takeFrame(analysis, from);
  const [xx, , zz, , xz] = kinematics.inertia.subarray(at, at + 6);
  const gyration = xx * axis[0] ** 2 + zz * axis[2] ** 2 + 2 * xz * axis[0] * axis[2];
  const swing = length + gyration / length;
  const rate = (f: number): number => ((lean(f + reach) - lean(f - reach)) * fps) / (2 * reach);
  const meanCosine = meanOver(span, (f) => Math.cos(lean(f)));
  const drop = (f: number): number => meanCosine - Math.cos(lean(f));
  const slope = meanOver(span, (f) => drop(f) * rate(f) ** 2) / meanOver(span, (f) => drop(f) ** 2);
  const gravity = (slope * swing) / 2;

  const [low, high] = tolerances(analysis.strict, trace.size).gravity.map(
    (share) => share * expected,
  );
  // A fall keyed from the formula for a point mass is as good.
  if (gravity >= low && (gravity * length) / swing <= high) return undefined;
  const start = { angle: lean(from), angularVelocity: Math.max(rate(from), 0) };
  const fall = followFall(taylorMethod(expected / swing), start, lean(to), MAX_PIECES);
  if (!fall) return undefined;
  const [first, final] = [from, to].map((f) => `${Math.round((lean(f) * 180) / Math.PI)}°`);
  const pace = gravity < low ? "gather too little speed" : "gather too much speed";
  return {
    kind: "topple",
    ...span,
    complaint: ` fall about the feet but ${pace} (as if at ${Math.max(gravity, 0).toFixed(1)} m/s²)`,
    advice: `lean from ${first} to ${final} in ${frames(fall.duration * fps)}, not ${to - from}, and faster on every frame`,
    size: gravity,
    unit: "m/s²",
    confidence: 0.9 * confidenceOf(Math.abs(gravity - expected), expected - low),
  };
}

/** Far more than a fall from `FALL.from` takes. */
const MAX_PIECES = 1000;
