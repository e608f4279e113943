import { clamp } from "../../../math/scalar.ts";
import { numbersOf, unpack } from "../records/arrays.ts";
import { childOf, fault, type FbxRecord, needChild } from "../records/record.ts";

/** The bits of `KeyAttrFlags`. */
export const KEY = {
  constant: 0x2,
  linear: 0x4,
  cubic: 0x8,
  /** On a constant key: the next key's value holds, not this one's. */
  constantNext: 0x100,
  auto: 0x100,
  tcb: 0x200,
  user: 0x400,
  broken: 0x800,
  clamped: 0x1000,
  timeIndependent: 0x2000,
  neverOvershoots: 0x4000,
  tangentModes: 0x7f00,
  weightedOut: 0x1000000,
  weightedIn: 0x2000000,
};

/** How a curve goes from a key to the next. */
export interface Stroke {
  readonly flags: number;
  /** Per second, as it leaves and as it arrives. For tangents that are worked out, their settings. */
  readonly slopeOut: number;
  readonly slopeIn: number;
  /** As bits: the two tangents' weights, in 9,999ths, and their velocities. */
  readonly weights: number;
  readonly velocities: number;
}

export interface Curve {
  /** In ticks. */
  readonly times: Float64Array;
  readonly values: Float64Array;
  readonly strokes: readonly Stroke[];
}

const THIRDS = 3333 * 0x10001;
export const LINEAR: Stroke = {
  flags: KEY.linear | KEY.auto,
  slopeOut: 0,
  slopeIn: 0,
  weights: THIRDS,
  velocities: 0,
};
export const CONSTANT: Stroke = { ...LINEAR, flags: KEY.constant };

/** Ticks and frames are rounded apart, so a key this near to a time, in seconds, is at it. */
export const SAME_TIME = 1e-5;

/** The keys of an `AnimationCurve`, with every tangent as a slope. */
export function curveOf(source: FbxRecord, ticksPerSecond: number): Curve {
  const times = numbersOf(needChild(source, "KeyTime"));
  const values = numbersOf(needChild(source, "KeyValueFloat"));
  if (values.length !== times.length) {
    throw fault(source, `this curve has ${times.length} times but ${values.length} values.`);
  }
  const backwards = times.findIndex((time, key) => time < times[key - 1]);
  if (backwards > 0) throw fault(source, `key ${backwards + 1} of this curve goes back in time.`);
  const curve = { times, values, strokes: strokesOf(source, times.length) };
  return withSlopes(curve, ticksPerSecond);
}

function strokesOf(source: FbxRecord, keyCount: number): Stroke[] {
  const strokes = new Array<Stroke>(keyCount).fill(LINEAR);
  if (keyCount === 0 || !childOf(source, "KeyAttrFlags")) return strokes;
  const flags = numbersOf(needChild(source, "KeyAttrFlags"));
  const runs = numbersOf(needChild(source, "KeyAttrRefCount"));
  const { buffer } = unpack(needChild(source, "KeyAttrDataFloat"));
  if (runs.length !== flags.length || buffer.byteLength !== 16 * flags.length) {
    throw fault(source, "this curve's lists of tangents differ in length.");
  }
  const [floats, bits] = [new Float32Array(buffer), new Int32Array(buffer)];
  let key = 0;
  runs.forEach((run, i) => {
    const [slopeOut, slopeIn] = floats.subarray(4 * i);
    const [weights, velocities] = bits.subarray(4 * i + 2);
    if (run < 0 || (flags[i] & KEY.cubic && !Number.isFinite(slopeOut + slopeIn))) {
      throw fault(source, `the tangents of key ${key + 1} of this curve are damaged.`);
    }
    strokes.fill({ flags: flags[i], slopeOut, slopeIn, weights, velocities }, key, (key += run));
  });
  return strokes;
}

const isWorkedOut = ({ flags }: Stroke): boolean =>
  (flags & KEY.cubic) !== 0 && (flags & KEY.user) === 0 && (flags & (KEY.auto | KEY.tcb)) !== 0;

/** Automatic tangents depend on the keys around them. As slopes, they outlast an edit of those. */
function withSlopes(curve: Curve, ticksPerSecond: number): Curve {
  if (!curve.strokes.some(isWorkedOut)) return curve;
  const strokes = curve.strokes.map((stroke, key) => {
    const next = curve.strokes[key + 1] ?? stroke;
    if (!(stroke.flags & KEY.cubic) || !(isWorkedOut(stroke) || isWorkedOut(next))) return stroke;
    const slopeAt = (at: number, side: 0 | 1): number => slopesAt(curve, at)[side] * ticksPerSecond;
    const isLast = key + 1 === curve.times.length;
    return {
      ...stroke,
      flags: (stroke.flags & ~KEY.tangentModes) | KEY.user | KEY.broken,
      slopeOut: isWorkedOut(stroke) ? slopeAt(key, 1) : stroke.slopeOut,
      slopeIn: isWorkedOut(next) && !isLast ? slopeAt(key + 1, 0) : stroke.slopeIn,
      weights: stroke.flags & KEY.tcb ? THIRDS : stroke.weights,
    };
  });
  return { ...curve, strokes };
}

/** Per tick, into a key and out of it. */
function slopesAt({ times, values, strokes }: Curve, key: number): [number, number] {
  const stroke = strokes[key];
  const [first, last] = [Math.max(key - 1, 0), Math.min(key + 1, times.length - 1)];
  const chord = (from: number, to: number): number =>
    times[to] > times[from] ? (values[to] - values[from]) / (times[to] - times[from]) : 0;
  const [before, after, across] = [chord(first, key), chord(key, last), chord(first, last)];
  const isEnd = first === key || last === key;
  if (stroke.flags & KEY.tcb) {
    const share = isEnd ? 0.5 : (times[key] - times[first]) / (times[last] - times[first] || 1);
    const [left, right] = isEnd ? [across, across] : [before, after];
    return kochanekBartels(stroke, share * left, (1 - share) * right);
  }
  let slope = across;
  if (stroke.flags & KEY.clamped && !isEnd && before * after === 0) slope = 0;
  if (stroke.flags & KEY.neverOvershoots) {
    const steepest = before * after > 0 ? 3 * Math.min(Math.abs(before), Math.abs(after)) : 0;
    slope = clamp(slope, -steepest, steepest);
  }
  return [slope, slope];
}

/** `before` and `after` are the two chords' shares of the plain slope. */
function kochanekBartels(stroke: Stroke, before: number, after: number): [number, number] {
  const { slopeOut: tension, slopeIn: continuity } = stroke;
  const bias = new Float32Array(Int32Array.of(stroke.weights).buffer)[0] || 0;
  const slope = (corner: number): number =>
    (1 - tension) * ((1 + bias) * (1 + corner) * before + (1 - bias) * (1 - corner) * after);
  return [slope(-continuity), slope(continuity)];
}
