import { computed, signal } from "@preact/signals";
import type { FrameSpan } from "../../src/motion/index.ts";
import type { Character } from "./character.ts";
import type { Motion } from "./work/motion.ts";

export type Comparison = "before" | "after" | "ghost" | "side";

/** What is on show of a character, and when. Before and after run on one clock. */
export class Playback {
  readonly time = signal(0);
  readonly playing = signal(!globalThis.matchMedia?.("(prefers-reduced-motion: reduce)").matches);
  readonly speed = signal(1);
  readonly loop = signal(true);
  readonly comparison = signal<Comparison>("ghost");
  /** The motion that the timeline and the findings are of. */
  readonly shown;
  /** The original, while it is on show beside the fix. */
  readonly compared;
  readonly duration;
  /** The nearest whole frame. */
  readonly frame;

  constructor({ results }: Character) {
    this.shown = computed((): Motion => {
      const { before, after = before } = results.value!;
      return this.comparison.value === "before" ? before : after;
    });
    this.compared = computed(() => {
      const { before, after } = results.value!;
      return after && ["ghost", "side"].includes(this.comparison.value) ? before : undefined;
    });
    this.duration = computed(() => {
      const { frameCount, fps } = this.shown.value.report;
      return Math.max(frameCount - 1, 1) / fps;
    });
    this.frame = computed(() => Math.round(frameAt(this.shown.value, this.time.value)));
  }

  setPlaying(playing: boolean): void {
    if (playing && this.time.value >= this.duration.value) this.time.value = 0;
    this.playing.value = playing;
  }

  /** Pauses half-way through the frames. */
  visit({ startFrame, endFrame }: FrameSpan): void {
    this.playing.value = false;
    this.time.value = Math.floor((startFrame + endFrame) / 2) / this.shown.value.report.fps;
  }

  tick(seconds: number): void {
    const [time, duration] = [this.time.value + seconds * this.speed.value, this.duration.value];
    if (time < duration) this.time.value = time;
    else if (this.loop.value) this.time.value = time % duration;
    else [this.time.value, this.playing.value] = [duration, false];
  }
}

/** It may lie between two frames. A motion that has ended holds its last. */
export function frameAt({ report }: Motion, time: number): number {
  return Math.min(time * report.fps, report.frameCount - 1);
}

/** The props of the page's parts. */
export interface Showing {
  character: Character;
  playback: Playback;
}
