import "./timeline.css";
import type { ReadonlySignal } from "@preact/signals";
import { ticks } from "d3-array";
import { Pause, Play, Repeat, SkipBack, StepBack, StepForward } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "./button.tsx";
import { Select } from "./select.tsx";
import { useShortcuts } from "./shortcuts.ts";

/** A stretch of time to point out, in seconds. */
export interface TimelineMark {
  start: number;
  end: number;
  label: string;
  /** Any CSS colour, such as "var(--bad)". */
  color: string;
}

interface TimelineProps {
  /** A signal, so that playing redraws the scrub bar alone. */
  time: ReadonlySignal<number>;
  duration: number;
  fps: number;
  playing: boolean;
  speed: number;
  loop: boolean;
  onPlaying: (playing: boolean) => void;
  onSeek: (seconds: number) => void;
  onSpeed: (speed: number) => void;
  onLoop: (loop: boolean) => void;
  marks?: readonly TimelineMark[];
  /** More to show beside the clock. */
  children?: ComponentChildren;
  /** Rows under the scrub bar, on the same scale of time. */
  lanes?: ComponentChildren;
}

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];

/** Playback controls and a scrub bar, with their keys. */
export function Timeline(props: TimelineProps) {
  const { time, duration, fps, playing, speed, loop, onPlaying, onSeek, onSpeed, onLoop } = props;
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  const shiftSpeed = (by: number) => onSpeed(speeds[speeds.indexOf(speed) + by] ?? speed);
  function stepBy(frames: number) {
    const target = (Math.round(time.peek() * fps) + frames) / fps;
    onPlaying(false);
    onSeek(Math.min(Math.max(target, 0), duration));
  }
  useShortcuts([
    { key: "Space", label: "Play or pause", run: () => onPlaying(!playing) },
    { key: "ArrowLeft", label: "Previous frame", run: () => stepBy(-1) },
    { key: "ArrowRight", label: "Next frame", run: () => stepBy(1) },
    { key: "Shift+ArrowLeft", label: "Back ten frames", run: () => stepBy(-10) },
    { key: "Shift+ArrowRight", label: "Forward ten frames", run: () => stepBy(10) },
    { key: "Home", label: "Go to the start", run: () => onSeek(0) },
    { key: "End", label: "Go to the end", run: () => stepBy(Infinity) },
    { key: "[", label: "Slower", run: () => shiftSpeed(-1) },
    { key: "]", label: "Faster", run: () => shiftSpeed(1) },
    { key: "L", label: "Loop", run: () => onLoop(!loop) },
  ]);
  const quiet = { iconOnly: true, kind: "quiet" } as const;
  return (
    <section class="timeline" aria-label="Timeline">
      <div class="row">
        <Button
          {...quiet}
          label="Go to the start"
          shortcut="Home"
          icon={SkipBack}
          onClick={() => onSeek(0)}
        />
        <Button
          {...quiet}
          label="Previous frame"
          shortcut="←"
          icon={StepBack}
          onClick={() => stepBy(-1)}
        />
        <Button
          iconOnly
          kind="primary"
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          icon={playing ? Pause : Play}
          onClick={() => onPlaying(!playing)}
        />
        <Button
          {...quiet}
          label="Next frame"
          shortcut="→"
          icon={StepForward}
          onClick={() => stepBy(1)}
        />
        <Button
          {...quiet}
          label="Loop"
          shortcut="L"
          icon={Repeat}
          pressed={loop}
          onClick={() => onLoop(!loop)}
        />
        <Select
          bare
          label="Playback speed"
          value={speed}
          options={speeds.map((value) => ({ value, label: `${value}×` }))}
          onChange={onSpeed}
        />
        <Clock time={time} duration={duration} fps={fps} />
        {props.children}
      </div>
      <div class="track">
        <Ruler duration={duration} marks={props.marks ?? []} />
        <ScrubBar {...props} />
      </div>
      {props.lanes}
    </section>
  );
}

function Clock({ time, duration, fps }: Pick<TimelineProps, "time" | "duration" | "fps">) {
  return (
    <span class="clock number muted">
      <b data-testid="time">{time.value.toFixed(2)}</b> / {duration.toFixed(2)} s · frame{" "}
      <b data-testid="frame">{Math.round(time.value * fps)}</b>
    </span>
  );
}

function ScrubBar({ time, duration, fps, onSeek, onPlaying }: TimelineProps) {
  return (
    <input
      class="scrub"
      type="range"
      aria-label="Frame"
      aria-valuetext={`${time.value.toFixed(2)} seconds`}
      min={0}
      max={Math.round(duration * fps)}
      value={Math.round(time.value * fps)}
      onPointerDown={() => onPlaying(false)}
      onInput={({ currentTarget }) => onSeek(Math.min(currentTarget.valueAsNumber / fps, duration))}
    />
  );
}

function Ruler({ duration, marks }: { duration: number; marks: readonly TimelineMark[] }) {
  const along = (seconds: number) => `${(100 * seconds) / duration}%`;
  return (
    <div class="ruler">
      {marks.map(({ start, end, label, color }) => (
        <i
          role="img"
          aria-label={label}
          style={{ left: along(start), width: along(end - start), background: color }}
        />
      ))}
      {ticks(0, duration, 10)
        .filter((seconds) => seconds < 0.96 * duration)
        .map((seconds) => (
          <span aria-hidden style={{ left: along(seconds) }}>
            {seconds} s
          </span>
        ))}
    </div>
  );
}
