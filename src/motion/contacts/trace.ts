import type { ReadonlyVec3 } from "../../math/index.ts";
import type { Kinematics, TouchKind, TouchPoint } from "../body/kinematics.ts";
import { AIR, STATURE, TOUCH } from "../thresholds.ts";
import type { Loop, PartKind } from "./analysis.ts";
import { fitArc } from "./arc.ts";
import { unrolled } from "./loop.ts";
import { minOver, valuesOver } from "./spans.ts";

type Axes = readonly [x: Float64Array, y: Float64Array, z: Float64Array];

/** How a part moves. */
export interface Limb {
  readonly name: string;
  readonly kind: PartKind;
  readonly points: readonly TouchPoint[];
  /** The undersides of those points. */
  readonly paths: readonly Axes[];
  /** The height of the lowest. */
  readonly low: Float64Array;
  /** Over the ground, of the slowest of its low points: the one that it would pivot on. */
  readonly velocity: Axes;
  readonly speed: Float64Array;
  readonly touching: Uint8Array;
}

/**
 * The motion that contacts are found in. It leaves out an added first pose, and runs on to both
 * sides of a loop, so that the seam is nowhere special. Its frame `f` is the take's `f + offset`.
 */
export interface Trace {
  readonly offset: number;
  readonly last: number;
  readonly fps: number;
  /** The character's height over `STATURE`. */
  readonly size: number;
  readonly center: Axes;
  /** The downward acceleration of the centre of mass. */
  readonly fall: Float64Array;
  readonly limbs: readonly Limb[];
  /** The height of the lowest limb. */
  readonly low: Float64Array;
}

const KINDS: Partial<Record<TouchKind, PartKind>> = {
  heel: "foot",
  toe: "foot",
  paw: "foot",
  hand: "hand",
};

export function traceOf(kinematics: Kinematics, loop: Loop | undefined): Trace {
  const { firstFrame, frameCount, fps, touchPoints } = kinematics;
  const margin = loop ? Math.min(loop.period + 1, Math.ceil(AIR.longest * fps)) : 0;
  const span = { startFrame: firstFrame - margin, endFrame: frameCount - 1 + margin };
  const last = span.endFrame - span.startFrame;
  const size = kinematics.height / STATURE;
  const pathOf = (series: Float64Array, radius = 0): Axes => {
    const [x, y, z] = [0, 1, 2].map((axis) => unrolled(series, axis, firstFrame, loop));
    return [valuesOver(span, x), valuesOver(span, (f) => y(f) - radius), valuesOver(span, z)];
  };
  const series = (): Float64Array => new Float64Array(last + 1);

  const depths = padDepths(kinematics);
  const limbs = [...new Set(touchPoints.map(({ part }) => part))].map((part): Limb => {
    const points = touchPoints.filter((point) => point.part === part);
    const paths = points.map((point) => pathOf(point.positions, depths.get(point) ?? point.radius));
    return {
      name: part.replace(/^(left|right)([A-Z][a-z]+)$/, "$1 $2").replace(/ [A-Z][a-z]+$/, lower),
      kind: KINDS[points[0].kind] ?? "body",
      points,
      paths,
      low: lowestOf(
        paths.map((path) => path[1]),
        last,
      ),
      velocity: [series(), series(), series()],
      speed: series(),
      touching: new Uint8Array(last + 1),
    };
  });
  const center = pathOf(kinematics.centerOfMass);
  const low = lowestOf(
    limbs.map((limb) => limb.low),
    last,
  );
  const fall = fallOf(center[1], fps);
  const trace = { offset: span.startFrame, last, fps, size, center, fall, limbs, low };
  measureSpeeds(trace, [0, 0, 0]);
  return trace;
}

/** How far each paw's joint is above its pad: every paw comes down to the same ground in turn. */
function padDepths({
  touchPoints,
  firstFrame,
  frameCount,
  height,
}: Kinematics): Map<TouchPoint, number> {
  const take = { startFrame: firstFrame, endFrame: frameCount - 1 };
  const paws = touchPoints.filter(({ kind }) => kind === "paw");
  const lows = paws.map(({ positions }) => minOver(take, (f) => positions[3 * f + 1]));
  const ground = Math.min(...paws.map(({ radius }, i) => lows[i] - radius));
  const depths = paws.map((paw, i) => [paw, lows[i] - ground] as const);
  return new Map(
    depths.filter(([{ radius }, depth]) => depth - radius < (TOUCH.pad * height) / STATURE),
  );
}

function lower(text: string): string {
  return text.toLowerCase();
}

function lowestOf(heights: readonly Float64Array[], last: number): Float64Array {
  const low = new Float64Array(last + 1).fill(Infinity);
  for (const series of heights) {
    for (let f = 0; f <= last; f++) low[f] = Math.min(low[f], series[f]);
  }
  return low;
}

/** The frames to each side over which a rate is taken. */
export function reachAt(fps: number): number {
  return Math.max(1, Math.round(TOUCH.window * fps));
}

function fallOf(heights: Float64Array, fps: number): Float64Array {
  const width = 2 * reachAt(fps) + 1;
  return heights.map((_, frame) => {
    const start = Math.max(0, Math.min(frame - (width >> 1), heights.length - width));
    return fitArc(heights.subarray(start, start + width), fps).gravity;
  });
}

/** Sets each limb's velocity and speed, over ground that moves at `ground`. */
export function measureSpeeds({ limbs, last, fps, size }: Trace, ground: ReadonlyVec3): void {
  const reach = reachAt(fps);
  for (const { paths, low, velocity, speed } of limbs) {
    speed.fill(Infinity);
    for (const [x, y, z] of paths) {
      for (let f = 0; f <= last; f++) {
        if (y[f] > low[f] + TOUCH.unevenness * size) continue;
        const from = Math.max(f - reach, 0);
        const to = Math.min(f + reach, last);
        const rate = fps / Math.max(to - from, 1);
        const vx = (x[to] - x[from]) * rate - ground[0];
        const vy = (y[to] - y[from]) * rate;
        const vz = (z[to] - z[from]) * rate - ground[2];
        const pace = Math.sqrt(vx * vx + vy * vy + vz * vz);
        if (pace >= speed[f]) continue;
        speed[f] = pace;
        velocity[0][f] = vx;
        velocity[1][f] = vy;
        velocity[2][f] = vz;
      }
    }
  }
}
