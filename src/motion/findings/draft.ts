import type { Analysis, FrameSpan } from "../contacts/analysis.ts";
import { wrapped } from "../contacts/loop.ts";
import { spansWhere } from "../contacts/spans.ts";
import type { Finding } from "./finding.ts";

/** A finding before it is put into a sentence. Its frames are those of the analysis's trace. */
export interface Draft extends Omit<Finding, "message"> {
  /** What follows "frames 31-58" in the message. */
  readonly complaint: string;
}

/** The frame of the take that a frame of the trace shows. */
export function takeFrame({ trace, firstFrame, loop }: Analysis, frame: number): number {
  return wrapped(frame + trace.offset, firstFrame, loop);
}

/**
 * The runs of the trace's frames on which `holds`, without the exempt ones. A loop's are given once
 * each, and one that never ends is given for one period.
 */
export function judgedSpans(analysis: Analysis, holds: (frame: number) => boolean): FrameSpan[] {
  const { trace, exempt, firstFrame, loop } = analysis;
  const spans = spansWhere(0, trace.last, (f) => holds(f) && !exempt[takeFrame(analysis, f)]);
  if (!loop) return spans;
  const first = firstFrame - trace.offset;
  const end = first + loop.period;
  return spans.flatMap((span) => {
    if (span.startFrame === 0 && span.endFrame >= first) {
      return [{ startFrame: first, endFrame: Math.min(span.endFrame, end - 1) }];
    }
    return span.startFrame >= first && span.startFrame < end ? [span] : [];
  });
}
