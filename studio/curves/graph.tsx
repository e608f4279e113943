import type { ReadonlySignal, Signal } from "@preact/signals";
import { ticks } from "d3-array";
import { useMemo } from "preact/hooks";
import type { Session } from "../session/session.ts";
import type { Trace } from "../session/trace.ts";
import { outlineOf } from "../ui/outline.ts";
import { sampleAt, spanOf, type Curve } from "./charts.ts";

interface GraphProps {
  session: Session;
  trace: Trace;
  label: string;
  curves: readonly Curve[];
  /** The time under the pointer. */
  hover: Signal<number | undefined>;
}

function Marker(props: { kind: string; time: ReadonlySignal<number | undefined>; end: number }) {
  const time = props.time.value;
  if (time === undefined) return null;
  return <i class={props.kind} style={{ left: `${100 * Math.min(time / props.end, 1)}%` }} />;
}

/** Curves on the timeline's scale. A press or a drag scrubs. */
export function Graph({ session, trace, label, curves, hover }: GraphProps) {
  const end = session.scene.value?.duration || 1;
  const span = useMemo(() => spanOf(curves), [curves]);
  const outlines = useMemo(() => curves.map(({ values }) => outlineOf(values, span)), [curves]);
  const [low, high] = span;

  function point(event: PointerEvent) {
    const graph = event.currentTarget as HTMLElement;
    const { left, width } = graph.getBoundingClientRect();
    hover.value = trace.times[sampleAt(trace, (end * (event.clientX - left)) / width)];
    if (event.type === "pointerdown" && event.button === 0)
      graph.setPointerCapture(event.pointerId);
    if (!graph.hasPointerCapture(event.pointerId)) return;
    session.playing.value = false;
    void session.seek(hover.value);
  }

  return (
    <div
      class="graph"
      role="img"
      aria-label={`${label} of ${trace.name} over time`}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={() => (hover.value = undefined)}
    >
      {ticks(0, end, 10).map((seconds) => (
        <i style={{ left: `${(100 * seconds) / end}%` }} />
      ))}
      {ticks(low, high, 3).map((level) => (
        <span class="number" style={{ top: `${(100 * (high - level)) / (high - low)}%` }}>
          {level}
        </span>
      ))}
      <svg viewBox={`0 0 ${end * trace.fps} 100`} preserveAspectRatio="none">
        {curves.map(({ color }, i) => (
          <path d={outlines[i]} style={{ stroke: color }} />
        ))}
      </svg>
      <Marker kind="hover" time={hover} end={end} />
      <Marker kind="playhead" time={session.time} end={end} />
    </div>
  );
}
