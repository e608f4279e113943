import { clamp } from "../../math/index.ts";
import type { Analysis, FrameSpan } from "../contacts/analysis.ts";
import { wrapped } from "../contacts/loop.ts";

export function centimeters(meters: number): string {
  const size = Math.abs(meters) * 100;
  return `${size < 0.95 ? size.toFixed(1) : Math.round(size)} cm`;
}

export function frames(count: number): string {
  const whole = Math.max(1, Math.round(Math.abs(count)));
  return whole === 1 ? "1 frame" : `${whole} frames`;
}

/** "frames 31-58", with the frame on which it ends in the take if it crosses a loop's seam. */
export function frameRange({ startFrame, endFrame }: FrameSpan, analysis: Analysis): string {
  const { kinematics, firstFrame, loop } = analysis;
  if (startFrame === endFrame) return `frame ${startFrame}`;
  if (endFrame < kinematics.frameCount) return `frames ${startFrame}-${endFrame}`;
  return `frames ${startFrame}-${wrapped(endFrame, firstFrame, loop)} (over the loop's seam)`;
}

/** A half for a fault that just passes its limit, rising to 1 at three times the limit. */
export function confidenceOf(size: number, limit: number): number {
  return clamp(0.25 + (0.25 * size) / limit, 0.5, 1);
}
