import type { ReadonlySignal } from "@preact/signals";
import { extent, nice, range, ticks } from "d3-array";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

type Point = readonly [seconds: number, value: number];

export interface Line {
  readonly color: string;
  readonly points: readonly Point[];
  readonly isDashed?: boolean;
  readonly hasDots?: boolean;
}

interface ChartProps {
  title: string;
  lines: readonly Line[];
  /** The playhead. */
  time: ReadonlySignal<number>;
}

const MARGIN = { left: 46, right: 18, top: 8, bottom: 20 };

/** A function of time as a line's points. */
export function sample(valueAt: (time: number) => number, from: number, to: number): Point[] {
  return range(401)
    .map((i) => from + ((to - from) * i) / 400)
    .map((time) => [time, valueAt(time)]);
}

/** Curves against time, on shared axes. */
export function Chart({ title, lines, time }: ChartProps) {
  const svg = useRef<SVGSVGElement>(null);
  const [{ width, height }, setSize] = useState({ width: 600, height: 120 });
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    resizes.observe(svg.current!);
    return () => resizes.disconnect();
  }, []);

  const all = lines.flatMap(({ points }) => points);
  const [first = 0, last = 1] = extent(all, ([seconds]) => seconds);
  const [least = 0, most = 0] = extent(all, ([, value]) => value);
  const [low, high] = nice(Math.min(least, 0), Math.max(most, least + 0.01), 8);
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const [top, bottom] = [MARGIN.top, height - MARGIN.bottom];
  const x = (seconds: number) => left + ((right - left) * (seconds - first)) / (last - first);
  const y = (value: number) => bottom + ((top - bottom) * (value - low)) / (high - low);
  const path = (points: readonly Point[], after = "") =>
    points.map(([t, value], i) => `${i && !after ? "L" : "M"}${x(t)} ${y(value)}${after}`).join("");

  return (
    <figure class="lab-chart">
      <figcaption>{title}</figcaption>
      <svg ref={svg} role="img" aria-label={title}>
        {ticks(low, high, 3).map((value) => (
          <>
            <path class="grid" d={`M${left} ${y(value)}H${right}`} />
            <text x={left - 6} y={y(value) + 4} text-anchor="end">
              {value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 })}
            </text>
          </>
        ))}
        {ticks(first, last, width / 100).map((seconds) => (
          <>
            <path class="grid" d={`M${x(seconds)} ${top}V${bottom}`} />
            <text x={x(seconds)} y={height - 5} text-anchor="middle">
              {seconds} s
            </text>
          </>
        ))}
        {lines.map(({ color, points, isDashed, hasDots }) => (
          <g stroke={color}>
            <path class={isDashed ? "line dashed" : "line"} d={path(points)} />
            {hasDots && <path class="dots" d={path(points, "h0")} />}
          </g>
        ))}
        <Playhead time={time} x={x} top={top} bottom={bottom} left={left} right={right} />
      </svg>
    </figure>
  );
}

type PlayheadProps = Pick<ChartProps, "time"> &
  Record<keyof typeof MARGIN, number> & { x: (seconds: number) => number };

function Playhead({ time, x, top, bottom, left, right }: PlayheadProps) {
  const at = x(time.value);
  return at >= left && at <= right ? <path class="playhead" d={`M${at} ${top}V${bottom}`} /> : null;
}
