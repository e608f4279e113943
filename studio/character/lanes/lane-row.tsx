import { useSignal } from "@preact/signals";
import type { FrameSpan } from "../../../src/motion/index.ts";
import { frameUnder, overlaps, placeIn } from "./window.ts";

interface LaneRowProps {
  label: string;
  /** A class, for its colour. */
  kind: string;
  spans: readonly FrameSpan[];
  selected: FrameSpan | undefined;
  window: FrameSpan;
  disabled: boolean;
  onSelect: (span: FrameSpan) => void;
  /** With no `from` a span is added, and with no `to` it is removed. */
  onEdit: (from: FrameSpan | undefined, to: FrameSpan | undefined) => void;
}

interface Drag {
  readonly from: FrameSpan | undefined;
  readonly to: FrameSpan;
  /** The end that stays. */
  readonly anchor: number;
}

const NUDGES: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

const spanning = (a: number, b: number): FrameSpan => ({
  startFrame: Math.min(a, b),
  endFrame: Math.max(a, b),
});

/** One lane's spans. A drag draws a new one or moves an end. */
export function LaneRow({
  label,
  kind,
  spans,
  selected,
  window,
  disabled,
  onSelect,
  onEdit,
}: LaneRowProps) {
  const drag = useSignal<Drag | undefined>(undefined);

  function begin(event: PointerEvent, from?: FrameSpan, anchor?: number) {
    if (disabled || event.button !== 0) return;
    event.stopPropagation();
    const strip = (event.currentTarget as Element).closest(".strip")!;
    strip.setPointerCapture(event.pointerId);
    anchor ??= frameUnder(window, strip, event.clientX);
    drag.value = { from, to: from ?? spanning(anchor, anchor), anchor };
  }
  function move({ currentTarget, clientX }: PointerEvent) {
    if (!drag.value) return;
    const frame = frameUnder(window, currentTarget as Element, clientX);
    drag.value = { ...drag.value, to: spanning(drag.value.anchor, frame) };
  }
  function end() {
    if (!drag.value) return;
    const { from, to } = drag.value;
    drag.value = undefined;
    // A stray click on the lane adds nothing.
    if (from || to.endFrame > to.startFrame) onEdit(from, to);
  }
  function press(event: KeyboardEvent, span: FrameSpan) {
    const nudge = NUDGES[event.key];
    const { startFrame, endFrame } = span;
    if (event.key === "Delete" || event.key === "Backspace") onEdit(span, undefined);
    else if (nudge === undefined) return;
    else if (event.shiftKey) onEdit(span, spanning(startFrame, endFrame + nudge));
    else onEdit(span, spanning(startFrame + nudge, endFrame));
    event.preventDefault();
  }

  const dragged = drag.value;
  const isDragged = (span: FrameSpan) => span.startFrame === dragged?.from?.startFrame;
  return (
    <div class={`lane ${kind}`} role="group" aria-label={label}>
      <span class="name" title={label}>
        {label}
      </span>
      <div
        class="strip"
        onPointerDown={(event) => begin(event)}
        onPointerMove={move}
        onPointerUp={end}
        onPointerCancel={() => (drag.value = undefined)}
      >
        {spans
          .filter((span) => overlaps(span, window))
          .map((span, i) => (
            <button
              key={i}
              type="button"
              class="span"
              aria-label={`${label}, frames ${span.startFrame}-${span.endFrame}`}
              aria-pressed={span.startFrame === selected?.startFrame}
              title={`Frames ${span.startFrame}-${span.endFrame}. ← → move the start, with Shift the end. Delete removes it.`}
              disabled={disabled}
              style={placeIn(window, isDragged(span) ? dragged!.to : span)}
              onPointerDown={(event) => event.stopPropagation()}
              onClick={() => onSelect(span)}
              onKeyDown={(event) => press(event, span)}
            >
              <i onPointerDown={(event) => begin(event, span, span.endFrame)} />
              <i onPointerDown={(event) => begin(event, span, span.startFrame)} />
            </button>
          ))}
        {dragged && !dragged.from && <div class="span" style={placeIn(window, dragged.to)} />}
      </div>
    </div>
  );
}
