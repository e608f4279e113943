import * as z from "zod/mini";
import { vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import { defaulted, optional, required } from "../schema/help.ts";
import { InputError } from "../schema/input-error.ts";
import { LIMITS } from "../schema/limits.ts";
import { numberIn, position, vectorIn, type Numbers } from "../schema/numbers.ts";
import { parse } from "../schema/parse.ts";
import {
  bounciness,
  BOUNCINESS_HELP,
  SPEED_KEPT_NAMES,
  speedKept,
  type Bounciness,
  type SpeedKept,
} from "./bounce-presets.ts";
import { isRunaway, refuseSunkenStart, runawayError } from "./bounce-faults.ts";
import { GRAVITY, GRAVITY_HELP, gravityStrength, type Gravity } from "./gravity.ts";
import { frameRate } from "./moments.ts";

/** What `bouncingBall()` takes. */
export interface BouncingBallOptions {
  /** Of its centre, at frame 0. */
  position: Numbers;
  /** In units per frame. Default: at rest. */
  velocity?: Numbers;
  /** What each frame adds to the velocity, as a vector. It takes the place of `gravity`. */
  gravityPerFrame?: Numbers;
  /** In m/s², which `fps` turns into units per frame. Default "earth". */
  gravity?: Gravity;
  /** Default 24. */
  fps?: number;
  /** Default 0. */
  radius?: number;
  /** The floor's y. Default 0. */
  floor?: number;
  /** Default 0.75. */
  bounciness?: Bounciness;
  /** The share of its whole velocity that it keeps at a bounce. Default 1. */
  speedKept?: SpeedKept;
}

/** A `bouncingBall()` on one frame. */
export interface BallState {
  readonly frame: number;
  readonly position: ReadonlyVec3;
  /** In units per frame. */
  readonly velocity: ReadonlyVec3;
  readonly bounces: number;
}

/** A ball that is stepped frame by frame. */
export interface BouncingBall {
  readonly start: BallState;
  /** The state one frame later. */
  step(state: BallState): BallState;
  /** The state at a whole frame. Asking in rising order costs one step a frame. */
  atFrame(frame: number): BallState;
}

const PER_FRAME = { min: -1e6, max: 1e6, unit: "per frame" };
const frameNumber = numberIn({ min: 0, max: 1e7, whole: true });

export const bouncingBallKeys = {
  position: required(position, "Of its centre at the start."),
  velocity: defaulted(vectorIn(PER_FRAME), [0, 0, 0], "In units per frame, not per second."),
  gravity: optional(gravityStrength, GRAVITY_HELP),
  gravityPerFrame: optional(
    vectorIn(PER_FRAME),
    'What each frame adds to the velocity, in place of "gravity".',
  ),
  floor: defaulted(numberIn(LIMITS.position), 0, "The floor's y."),
  bounciness: defaulted(bounciness, 0.75, BOUNCINESS_HELP),
  speedKept: defaulted(
    speedKept,
    1,
    `The share of its whole velocity kept at a bounce, or ${SPEED_KEPT_NAMES}.`,
  ),
};

const format = z.strictObject({
  ...bouncingBallKeys,
  fps: z._default(frameRate, 24),
  radius: z._default(numberIn(LIMITS.length), 0),
});

/**
 * The animator's bouncing ball, one frame at a time. If the next move would reach the floor, the
 * ball turns round where it is; otherwise gravity is added. Then it moves.
 *
 * @example
 * const ball = bouncingBall({ radius: 5, position: [0, 50, 0], gravityPerFrame: [0, -0.1, 0] });
 * ball.atFrame(29).position; // [0, 6.5, 0]
 */
export function bouncingBall(options: BouncingBallOptions): BouncingBall {
  const settings = parse(format, options);
  const { position, velocity, radius, floor, bounciness, speedKept, fps } = settings;
  if (settings.gravity !== undefined && settings.gravityPerFrame !== undefined) {
    throw new InputError(["gravity"], 'give "gravity" or "gravityPerFrame", not both.');
  }
  refuseSunkenStart(position[1], radius, floor);
  const strength = settings.gravity ?? GRAVITY.earth;
  const gravity: Vec3 = settings.gravityPerFrame ?? [0, -strength / (fps * fps), 0];

  function step(state: BallState): BallState {
    const [vx, vy, vz] = state.velocity;
    const isBouncing = state.position[1] + vy - radius <= floor;
    const velocity = isBouncing
      ? vec3.scale([vx, -bounciness * vy, vz], speedKept)
      : vec3.add(state.velocity, gravity);
    const position = vec3.add(state.position, velocity);
    const frame = state.frame + 1;
    if (isRunaway(position)) throw runawayError(speedKept, `by frame ${frame}`);
    return { frame, position, velocity, bounces: state.bounces + Number(isBouncing) };
  }

  const start: BallState = { frame: 0, position, velocity, bounces: 0 };
  let latest = start;
  function atFrame(frame: number): BallState {
    parse(frameNumber, frame, ["frame"]);
    if (frame < latest.frame) latest = start;
    while (latest.frame < frame) latest = step(latest);
    return latest;
  }
  return { start, step, atFrame };
}
