import * as z from "zod/mini";
import type { BounceOptions, JumpOptions } from "../rules/index.ts";
import { frameRate } from "../rules/moments.ts";
import { InputError, parse, time } from "../schema/index.ts";
import { showCount } from "../schema/wording.ts";
import { lastStepBy } from "../simulation/steps.ts";
import { type CurveMotion, frameAfter, type Motion, type View } from "./motion.ts";
import { bounceMotions } from "./rules/bounce.ts";
import { type FallCurveOptions, fallMotions, jumpMotions } from "./rules/flight.ts";
import { type SquashCurveOptions, squashMotions } from "./rules/squash.ts";
import { type ToppleCurveOptions, toppleMotions } from "./rules/topple.ts";

interface RuleOptions {
  fall: FallCurveOptions;
  jump: JumpOptions;
  bounce: BounceOptions;
  topple: ToppleCurveOptions;
  squash: SquashCurveOptions;
}

export type CurveType = keyof RuleOptions;

interface ViewOptions {
  /** Frames per second. Default 24. */
  fps?: number;
  /** The axis that points up, in vector options and in the channels. Default "y". */
  up?: "y" | "z";
  /** Seconds to cover. Default: until all is down or at rest, or 5 if it never is. */
  duration?: number;
}

/** What `ruleCurve()` takes: a rule's options, and how to show it. */
export type CurveOptions = {
  [Type in CurveType]: { type: Type } & RuleOptions[Type] & ViewOptions;
}[CurveType];

/** A rule's motions, with the frames that they are shown on. */
export interface Curve<Member extends CurveMotion = CurveMotion> extends View {
  readonly type: CurveType;
  /** Frames count from 0, at time 0. */
  readonly lastFrame: number;
  /** The answer in a few sentences. */
  readonly summary: readonly string[];
  readonly motions: readonly Member[];
}

const RULES: { [Type in CurveType]: (options: RuleOptions[Type], view: View) => Motion[] } = {
  fall: fallMotions,
  jump: jumpMotions,
  bounce: bounceMotions,
  topple: toppleMotions,
  squash: squashMotions,
};

const MAX_FRAMES = 100_000;
const ENDLESS_DURATION = 5;

const viewSchema = z.looseObject({
  type: z.enum(Object.keys(RULES) as CurveType[]),
  fps: z._default(frameRate, 24),
  up: z._default(z.enum(["y", "z"]), "y"),
  duration: z.optional(time),
});

/**
 * A rule's motion as named channels on frames, with a summary. Every option has a default.
 *
 * @example
 * ruleCurve({ type: "topple", length: [0.6, 1], fps: 30, up: "z" }).summary;
 */
export function ruleCurve(options: CurveOptions): Curve {
  const { type, fps, up, duration, ...ruleOptions } = parse(viewSchema, options);
  const motions = RULES[type](ruleOptions, { fps, up });
  const ends = motions.map((each) => (each.duration < Infinity ? each.duration : ENDLESS_DURATION));
  const seconds = duration ?? Math.max(...ends);
  const lastFrame = duration === undefined ? frameAfter(seconds, fps) : lastStepBy(seconds, fps);
  if (lastFrame >= MAX_FRAMES) {
    const [asked, limit] = [lastFrame + 1, MAX_FRAMES].map(showCount);
    throw new InputError(
      [duration === undefined ? "fps" : "duration"],
      `${Number(seconds.toPrecision(6))} s at ${fps} frames a second is ${asked} rows, and the limit is ${limit}. Give a lower "fps" or a shorter "duration".`,
    );
  }
  return { type, fps, up, lastFrame, summary: motions.flatMap(({ summary }) => summary), motions };
}

/** A curve with what its public type leaves out. */
export type FullCurve = Curve<Motion>;

export function fullCurve(curve: Curve): FullCurve {
  if (Array.isArray(curve?.motions) && curve.motions.every((each) => "corners" in each)) {
    return curve as FullCurve;
  }
  throw new InputError([], "this takes a curve, as ruleCurve() gives it.");
}

export function frameTimes({ lastFrame, fps }: Curve): number[] {
  return Array.from({ length: lastFrame + 1 }, (_, frame) => frame / fps);
}

/** The time from which nothing more of a motion is shown. */
export function endOf({ stops, duration }: Motion, { lastFrame, fps }: Curve): number {
  return Math.min(stops ? duration : Infinity, lastFrame / fps);
}
