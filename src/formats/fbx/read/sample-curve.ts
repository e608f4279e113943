import { type Curve, KEY, SAME_TIME, type Stroke } from "./curve.ts";

/** A curve's values at some times, in ticks. It holds before its first key and after its last. */
export function sampleCurve(curve: Curve, at: Float64Array, ticksPerSecond: number): Float64Array {
  const { times, values, strokes } = curve;
  const slack = SAME_TIME * ticksPerSecond;
  const samples = new Float64Array(at.length);
  let key = 0;
  for (let i = 0; i < at.length; i++) {
    const time = at[i];
    while (key > 0 && times[key] > time + slack) key--;
    while (times[key + 1] <= time + slack) key++;
    if (time <= times[key] + slack || key + 1 === times.length) {
      samples[i] = values[key];
      continue;
    }
    const span = times[key + 1] - times[key];
    const blend = (time - times[key]) / span;
    samples[i] = along(strokes[key], values[key], values[key + 1], span / ticksPerSecond, blend);
  }
  return samples;
}

function along(stroke: Stroke, from: number, to: number, seconds: number, blend: number): number {
  const { flags, slopeOut, slopeIn, weights } = stroke;
  if (flags & KEY.constant) return flags & KEY.constantNext ? to : from;
  if (!(flags & KEY.cubic)) return from + (to - from) * blend;
  const out = flags & KEY.weightedOut ? (weights & 0xffff) / 9999 : 1 / 3;
  const into = flags & KEY.weightedIn ? (weights >>> 16) / 9999 : 1 / 3;
  const progress = out === 1 / 3 && into === 1 / 3 ? blend : progressAt(blend, out, 1 - into);
  const [second, third] = [from + slopeOut * out * seconds, to - slopeIn * into * seconds];
  return bezier(from, second, third, to, progress);
}

/** With weighted tangents, time too is a Bézier curve, which has to be solved. */
function progressAt(blend: number, second: number, third: number): number {
  let progress = 0.5;
  for (let step = 0.25; step > 1e-10; step /= 2) {
    progress += bezier(0, second, third, 1, progress) < blend ? step : -step;
  }
  return progress;
}

function bezier(a: number, b: number, c: number, d: number, t: number): number {
  const s = 1 - t;
  return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}
