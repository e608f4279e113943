import { quote } from "../../../schema/input-error.ts";
import { showCount } from "../../../schema/wording.ts";
import { FBX_LIMITS } from "../limits.ts";
import { childOf, childrenOf, fault, type FbxTree, numberAt, textAt } from "../records/record.ts";
import { FRAME_RATES } from "../settings.ts";
import type { Curve } from "./curve.ts";
import type { Stack } from "./stack.ts";

/** Where a take's frames lie, in ticks. */
export interface Timing {
  readonly fps: number;
  readonly start: number;
  readonly ticksPerFrame: number;
  readonly frameCount: number;
}

/** What Autodesk's programs take when a file names no rate. */
const DEFAULT_FPS = 30;
/** Evenly spaced keys are frames, not an animator's poses, if they are as many and as close as this. */
const BAKED = { keys: 10, slowest: 20, fastest: 1000 };

export function timingOf(
  tree: FbxTree,
  stack: Stack,
  curves: readonly Curve[],
  statedFps: number | undefined,
  warn: (reason: string) => void,
): Timing {
  const { name, record } = stack.object;
  const keyRate = bakedRate(curves, stack.ticksPerSecond);
  let fps = statedFps ?? keyRate ?? DEFAULT_FPS;
  if (keyRate && Math.abs(fps / keyRate - Math.round(fps / keyRate)) > 1e-4) {
    const [stated, found] = [fps, keyRate].map((rate) => +rate.toFixed(3));
    warn(`it states ${stated} frames a second, but is read at the ${found} of its keys.`);
    fps = keyRate;
  }
  const [start, stop] = spanOf(tree, stack, curves);
  const ticksPerFrame = stack.ticksPerSecond / fps;
  const frameCount = Math.floor((stop - start) / ticksPerFrame + 0.01) + 1;
  if (!(frameCount <= FBX_LIMITS.frames)) {
    const limit = showCount(FBX_LIMITS.frames);
    throw fault(
      record,
      `${quote(name)} has ${showCount(frameCount)} frames, and the limit is ${limit}.`,
    );
  }
  return { fps, start, ticksPerFrame, frameCount };
}

export function ticksOf({ start, ticksPerFrame }: Timing, frames: Float64Array): Float64Array {
  return frames.map((frame) => start + frame * ticksPerFrame);
}

export const firstFrames = (length: number): Float64Array =>
  new Float64Array(length).map((_, frame) => frame);

/** The stack's own span, or else that of its entry in `Takes`, or else that of its keys. */
function spanOf({ root }: FbxTree, { object }: Stack, curves: readonly Curve[]): number[] {
  const own = ["LocalStart", "LocalStop"].map((name) => object.properties.number(name));
  if (own[1] > own[0]) return own;
  const takes = childrenOf(childOf(root, "Takes"), "Take");
  const entry = takes.find((take) => textAt(take) === object.name);
  const local = childOf(entry, "LocalTime");
  if (local && numberAt(local, 1) > numberAt(local)) return [numberAt(local), numberAt(local, 1)];
  return [
    curves.reduce((first, { times }) => Math.min(first, times[0]), Infinity),
    curves.reduce((last, { times }) => Math.max(last, times[times.length - 1]), -Infinity),
  ];
}

function bakedRate(curves: readonly Curve[], ticksPerSecond: number): number | undefined {
  const { times } = curves.reduce((a, b) => (b.times.length > a.times.length ? b : a));
  const gap = (times[times.length - 1] - times[0]) / (times.length - 1);
  const rate = ticksPerSecond / gap;
  const isEven = times.every((time, key) => Math.abs(time - times[0] - key * gap) < 0.02 * gap);
  const isClose = rate >= BAKED.slowest && rate <= BAKED.fastest;
  if (!isEven || !isClose || times.length < BAKED.keys) return undefined;
  return [Math.round(rate), ...FRAME_RATES].find((r) => Math.abs(r / rate - 1) < 1e-4) ?? rate;
}
