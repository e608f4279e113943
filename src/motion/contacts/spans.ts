import type { FrameSpan } from "./analysis.ts";

/** The runs of frames from `from` to `to` on which `holds`, joined over breaks of up to `bridge`. */
export function spansWhere(
  from: number,
  to: number,
  holds: (frame: number) => boolean,
  bridge = 0,
): FrameSpan[] {
  const spans: { startFrame: number; endFrame: number }[] = [];
  for (let frame = from; frame <= to; frame++) {
    if (!holds(frame)) continue;
    const last = spans.at(-1);
    if (last && frame - last.endFrame <= bridge + 1) last.endFrame = frame;
    else spans.push({ startFrame: frame, endFrame: frame });
  }
  return spans;
}

export function frameCountOf({ startFrame, endFrame }: FrameSpan): number {
  return endFrame - startFrame + 1;
}

export function mark(flags: Uint8Array, { startFrame, endFrame }: FrameSpan, value = 1): void {
  flags.fill(value, Math.max(startFrame, 0), Math.max(endFrame + 1, 0));
}

export function valuesOver(span: FrameSpan, value: (frame: number) => number): Float64Array {
  const values = new Float64Array(Math.max(frameCountOf(span), 0));
  for (let i = 0; i < values.length; i++) values[i] = value(span.startFrame + i);
  return values;
}

export function maxOver(span: FrameSpan, value: (frame: number) => number): number {
  let most = -Infinity;
  for (let f = span.startFrame; f <= span.endFrame; f++) most = Math.max(most, value(f));
  return most;
}

export function minOver(span: FrameSpan, value: (frame: number) => number): number {
  return -maxOver(span, (frame) => -value(frame));
}

export function meanOver(span: FrameSpan, value: (frame: number) => number): number {
  let sum = 0;
  for (let f = span.startFrame; f <= span.endFrame; f++) sum += value(f);
  return sum / frameCountOf(span);
}

export function median(values: ArrayLike<number>): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}
