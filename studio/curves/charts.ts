import { MathUtils, Quaternion } from "three";
import { POSE_SIZE } from "../../src/simulation/simulation.ts";
import type { Trace } from "../session/trace.ts";

export interface Curve {
  readonly label: string;
  readonly color: string;
  /** One for each of the trace's samples, and NaN where the object is absent. */
  readonly values: Float64Array;
}

/** Curves that share a unit, and so an axis. */
export interface Chart {
  readonly label: string;
  readonly unit: string;
  readonly curves: readonly Curve[];
}

const ROTATION_OFFSET = 3;
const SCALE_OFFSET = 7;

function axesOf({ times, present, poses }: Trace, offset: number): Curve[] {
  return ["x", "y", "z"].map((axis, part) => ({
    label: axis.toUpperCase(),
    color: `var(--${axis})`,
    values: times.map((_, i) => (present[i] ? poses[i * POSE_SIZE + offset + part] : NaN)),
  }));
}

/** By the difference between the samples on either side, where there are two. */
function rateOf(values: Float64Array, fps: number): Float64Array {
  return values.map((_, i) => {
    const before = Number.isFinite(values[i - 1]) ? i - 1 : i;
    const after = Number.isFinite(values[i + 1]) ? i + 1 : i;
    return Number.isNaN(values[i])
      ? NaN
      : ((values[after] - values[before]) * fps) / (after - before);
  });
}

/** In degrees, from how it first stood, about whatever axis. */
function turnOf({ times, present, poses }: Trace): Float64Array {
  const rotationAt = (i: number) =>
    new Quaternion().fromArray(poses, i * POSE_SIZE + ROTATION_OFFSET);
  const first = rotationAt(present.indexOf(1));
  return times.map((_, i) => (present[i] ? MathUtils.radToDeg(first.angleTo(rotationAt(i))) : NaN));
}

export function chartsOf(trace: Trace): Chart[] {
  const single = (label: string, unit: string, values: Float64Array): Chart => ({
    label,
    unit,
    curves: [{ label, color: "var(--accent)", values }],
  });
  const position = axesOf(trace, 0);
  const velocity = position.map((axis) => ({ ...axis, values: rateOf(axis.values, trace.fps) }));
  const [x, y, z] = velocity.map(({ values }) => values);
  return [
    { label: "Position", unit: "m", curves: position },
    { label: "Velocity", unit: "m/s", curves: velocity },
    single(
      "Speed",
      "m/s",
      x.map((_, i) => Math.hypot(x[i], y[i], z[i])),
    ),
    ...(trace.isCenter
      ? []
      : [
          single("Turn", "°", turnOf(trace)),
          { label: "Scale", unit: "", curves: axesOf(trace, SCALE_OFFSET) },
        ]),
    ...Object.entries(trace.channels).map(([name, values]) => single(name, "", values)),
  ];
}

/** The lowest and highest of the axis. Rounding noise in a constant is not blown up to fill it. */
export function spanOf(curves: readonly Curve[]): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const { values } of curves) {
    for (const value of values) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  if (low > high) return [0, 1];
  const margin = high - low < 1e-4 ? Math.abs(high) / 2 + 0.5 : (high - low) * 0.12;
  return [low - margin, high + margin];
}

export function sampleAt({ fps, times }: Trace, seconds: number): number {
  return Math.min(Math.max(Math.round(seconds * fps), 0), times.length - 1);
}
