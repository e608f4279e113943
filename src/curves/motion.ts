import type { Pose } from "../clip/index.ts";
import type { ReadonlyVec3 } from "../math/index.ts";
import type { Shape } from "../schema/index.ts";

/** One number that changes with time. */
export interface CurveChannel {
  readonly name: string;
  readonly unit: "m" | "°" | "";
  at(time: number): number;
}

export type Figures = Readonly<Record<string, number | boolean | ReadonlyVec3 | undefined>>;

/** One of the motions that a curve shows side by side. */
export interface CurveMotion {
  readonly name: string;
  /** Seconds until it is down or at rest. `Infinity` if it never is. */
  readonly duration: number;
  /** What the summary says, and the settings, as numbers: metres, seconds and radians. */
  readonly figures: Figures;
  readonly channels: readonly CurveChannel[];
}

/** What tables, keys, charts and clips need to know of a rule. */
export interface Motion extends CurveMotion {
  readonly summary: readonly string[];
  /** Whether nothing at all changes after `duration`. */
  readonly stops: boolean;
  /** The rectangle rule, which is there to be compared and gets no keys. */
  readonly isCoarse?: boolean;
  /** The times up to `end` at which a channel is not smooth, if that shows at this tolerance. */
  corners(end: number, tolerance: number): number[];
  /** With Y up. */
  pose(time: number): Partial<Pose>;
  /** Something to see in a clip, and where it sits on the node that moves. */
  readonly standIn: { readonly shape: Shape; readonly position: ReadonlyVec3 };
}

export interface View {
  readonly fps: number;
  readonly up: "y" | "z";
}

/** A time this near to a frame, in frames, is on it. */
export const SAME_FRAME = 1e-9;

/** The first frame that is not before `time`. */
export const frameAfter = (time: number, fps: number): number =>
  Math.max(Math.ceil(time * fps - SAME_FRAME), 0);

/** A figure as a summary gives it. */
export const brief = (figure: number): number => Number(figure.toPrecision(4));

export const arrival = (time: number, fps: number): string =>
  `after ${time.toFixed(3)} s, on frame ${frameAfter(time, fps)}`;

/** A row of a table asks each channel for the same time, and they share one state. */
export function remembering<State>(at: (time: number) => State): (time: number) => State {
  let last: { time: number; state: State } | undefined;
  return (time) => {
    if (last?.time !== time) last = { time, state: at(time) };
    return last.state;
  };
}
