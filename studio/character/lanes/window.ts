import type { FrameSpan } from "../../../src/motion/index.ts";

/** The widest stretch that the lanes show. In a wider one, a step would be too thin to edit. */
const WIDEST_SECONDS = 30;
const FEWEST_FRAMES = 16;

/** The frames from the left edge to the right. Each step of `zoom` halves them. */
export function widthAt(
  zoom: number,
  { frameCount, fps }: { frameCount: number; fps: number },
): number {
  const widest = Math.max(Math.min(frameCount - 1, Math.round(WIDEST_SECONDS * fps)), 1);
  return Math.max(Math.ceil(widest / 2 ** zoom), Math.min(FEWEST_FRAMES, widest));
}

/** The first frame on show. It stays while the playhead is in view, and then turns a page. */
export function startFor(frame: number, start: number, width: number, frameCount: number): number {
  const wanted = frame >= start && frame <= start + width ? start : frame - Math.floor(width / 8);
  return Math.max(Math.min(wanted, frameCount - 1 - width), 0);
}

/** Where a frame is, from 0 at the left edge to 1 at the right. */
export function along({ startFrame, endFrame }: FrameSpan, frame: number): number {
  return (frame - startFrame) / (endFrame - startFrame);
}

/** A span's place as CSS. Each frame reaches half-way to its neighbours. */
export function placeIn(
  window: FrameSpan,
  { startFrame, endFrame }: FrameSpan,
): Record<string, string> {
  const left = Math.max(along(window, startFrame - 0.5), 0);
  const right = Math.min(along(window, endFrame + 0.5), 1);
  return { left: `${100 * left}%`, width: `${100 * (right - left)}%` };
}

export function overlaps(a: FrameSpan, b: FrameSpan): boolean {
  return a.startFrame <= b.endFrame && b.startFrame <= a.endFrame;
}

/** The frame under a pointer, on an element that spans the window. */
export function frameUnder(window: FrameSpan, element: Element, clientX: number): number {
  const { left, width } = element.getBoundingClientRect();
  const share = Math.min(Math.max((clientX - left) / width, 0), 1);
  return Math.round(window.startFrame + share * (window.endFrame - window.startFrame));
}
