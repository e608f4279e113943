import * as z from "zod/mini";
import type { Vec3 } from "../math/index.ts";
import { pow } from "../math/power.ts";
import { defaulted, optional } from "../schema/help.ts";
import { InputError } from "../schema/input-error.ts";
import { LIMITS } from "../schema/limits.ts";
import { numberIn, position, velocity, type Numbers } from "../schema/numbers.ts";
import { parse } from "../schema/parse.ts";
import { isRunaway, refuseSunkenStart, runawayError } from "./bounce-faults.ts";
import {
  bounciness,
  BOUNCINESS_HELP,
  SPEED_KEPT_NAMES,
  speedKept,
  type Bounciness,
  type SpeedKept,
} from "./bounce-presets.ts";
import { seriesSum, termsToReach } from "./geometric-series.ts";
import { GRAVITY, GRAVITY_HELP, gravityStrength, type Gravity } from "./gravity.ts";
import { sinceStart } from "./moments.ts";

/** What `bounce()` takes. */
export interface BounceOptions {
  /** Of its bottom above the floor at the start, in metres. Give this or `position`. */
  height?: number;
  /** Of its centre at the start. */
  position?: Numbers;
  /** At the start, in m/s. Default: at rest. */
  velocity?: Numbers;
  /** Default "earth". */
  gravity?: Gravity;
  /** Default 0.75. */
  bounciness?: Bounciness;
  /** The share of its speed along the floor that it keeps at a bounce. Default 1. */
  speedKept?: SpeedKept;
  /** Default 0. */
  radius?: number;
  /** The floor's y. Default 0. */
  floor?: number;
}

/** A `bounce()` at one moment. */
export interface BounceState {
  position: Vec3;
  /** At the instant of an impact, the velocity after it. */
  velocity: Vec3;
  /** Whether its bounces are over. */
  resting: boolean;
}

/** One landing of a `bounce()`. */
export interface Impact {
  time: number;
  position: Vec3;
  velocityBefore: Vec3;
  velocityAfter: Vec3;
  /** How high its bottom gets before the next impact. */
  height: number;
}

/** A ball's bounces, in closed form. */
export interface Bounce {
  /** In m/s². */
  readonly gravity: number;
  /** Seconds until its bounces are over: Infinity with a bounciness of 1 or more. */
  readonly duration: number;
  /** An impact, counted from 0. They have no end, and crowd together towards `duration`. */
  impact(index: number): Impact;
  at(time: number): BounceState;
}

export const bounceKeys = {
  height: optional(
    numberIn(LIMITS.length),
    'Of its bottom above the floor at the start, in metres, in place of "position".',
  ),
  position: optional(position, "Of its centre at the start, in metres."),
  velocity: defaulted(velocity, [0, 0, 0], "At the start, in m/s."),
  gravity: optional(gravityStrength, GRAVITY_HELP),
  bounciness: defaulted(bounciness, 0.75, BOUNCINESS_HELP),
  speedKept: defaulted(
    speedKept,
    1,
    `The share of its speed along the floor kept at a bounce, or ${SPEED_KEPT_NAMES}.`,
  ),
  floor: defaulted(numberIn(LIMITS.position), 0, "The floor's y, in metres."),
};

const format = z.strictObject({ ...bounceKeys, radius: z._default(numberIn(LIMITS.length), 0) });
const impactIndex = numberIn({ min: 0, max: Number.MAX_SAFE_INTEGER, whole: true });

function startOf({ height, position, radius, floor }: z.output<typeof format>): Vec3 {
  if (position === undefined) {
    if (height !== undefined) return [0, floor + radius + height, 0];
    throw new InputError([], 'say where the ball starts: give "height" or "position".');
  }
  if (height !== undefined) {
    throw new InputError(["height"], 'give "height" or "position", not both.');
  }
  refuseSunkenStart(position[1], radius, floor);
  return position;
}

/**
 * A ball on a floor, in closed form: its flights are a geometric series, so any time costs the
 * same, and with a bounciness under 1 it comes to rest after a finite time.
 *
 * @example
 * const ball = bounce({ height: 2, bounciness: "football" });
 * ball.duration; // 3.62 s until it rests
 * ball.at(1).position;
 */
export function bounce(options: BounceOptions): Bounce {
  const settings = parse(format, options);
  const { gravity = GRAVITY.earth, bounciness, speedKept } = settings;
  const [x, y, z] = startOf(settings);
  const [vx, vy, vz] = settings.velocity;
  if (speedKept > 1 && bounciness < 1) {
    throw new InputError(
      ["speedKept"],
      'above 1 it needs a "bounciness" of 1 or more. A ball that comes to rest bounces without end on the way, so its speed would become infinite.',
    );
  }

  const ground = settings.floor + settings.radius;
  const drop = settings.height ?? Math.max(y - ground, 0);
  const speed = Math.sqrt(vy * vy + 2 * gravity * drop);
  const firstTime = vy < 0 ? (2 * drop) / (speed - vy) : (vy + speed) / gravity;
  const firstFlight = (2 * speed * bounciness) / gravity;
  const isEndless = bounciness >= 1 && speed > 0;
  const duration = isEndless ? Infinity : firstTime + (speed && firstFlight / (1 - bounciness));

  const timeOf = (index: number): number => firstTime + firstFlight * seriesSum(bounciness, index);
  /** The seconds that it would take, at the speed it starts with, to get as far as an impact. */
  const travelTo = (index: number): number =>
    firstTime + firstFlight * speedKept * seriesSum(bounciness * speedKept, index);
  const place = (travel: number, height: number): Vec3 => [
    x + (vx && vx * travel),
    ground + Math.max(height, 0),
    z + (vz && vz * travel),
  ];
  const pace = (share: number, up: number): Vec3 => [vx && vx * share, up, vz && vz * share];

  function impact(index: number): Impact {
    parse(impactIndex, index, ["index"]);
    const down = speed * pow(bounciness, index);
    const up = down * bounciness;
    const share = pow(speedKept, index);
    const position = place(travelTo(index), 0);
    const height = (up * up) / (2 * gravity);
    if (isRunaway([...position, height])) throw runawayError(speedKept, `by impact ${index}`);
    return {
      time: timeOf(index),
      position,
      velocityBefore: pace(share, -down),
      velocityAfter: pace(share * speedKept, up),
      height,
    };
  }

  function flying(travel: number, share: number, from: number, up: number, t: number): BounceState {
    const position = place(travel + share * t, from + (up - (gravity * t) / 2) * t);
    return { position, velocity: pace(share, up - gravity * t), resting: false };
  }

  function resting(time: number): BounceState {
    const isSliding = speedKept === 1 || speed === 0;
    const position = place(isSliding ? time : travelTo(Infinity), 0);
    return { position, velocity: pace(Number(isSliding), 0), resting: true };
  }

  function at(time: number): BounceState {
    time = sinceStart(time);
    if (time < firstTime) return flying(0, 1, drop, vy, time);
    if (time >= duration) return resting(time);
    let index = Math.floor(termsToReach(bounciness, (time - firstTime) / firstFlight));
    if (index === Infinity) return resting(time);
    // Rounding may leave the count one out at the very time of an impact.
    if (timeOf(index + 1) <= time) index++;
    else if (timeOf(index) > time) index--;
    const up = speed * pow(bounciness, index + 1);
    const state = flying(travelTo(index), pow(speedKept, index + 1), 0, up, time - timeOf(index));
    if (!isRunaway(state.position)) return state;
    throw runawayError(speedKept, `by ${Number(time.toPrecision(4))} s`);
  }

  return { gravity, duration, impact, at };
}
