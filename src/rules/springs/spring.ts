import * as z from "zod/mini";
import type { Quat, Vec3 } from "../../math/index.ts";
import { numberIn, rotation, time, vectorIn, type Numbers } from "../../schema/numbers.ts";
import { parse } from "../../schema/parse.ts";
import { sinceStart } from "../moments.ts";
import { NUMBERS, ROTATIONS, VECTORS, type Space } from "./spaces.ts";
import { SpringMotion } from "./spring-motion.ts";
import { tune, tuningKeys, type SpringTuning } from "./tuning.ts";

/** What `spring()` and `rotationSpring()` take. */
export interface SpringOptions<Value, Velocity = Value> extends SpringTuning {
  /** Its value at the start. */
  from: Value;
  /** What it is pulled towards. Default `from`. */
  target?: Value | undefined;
  /** At the start, per second. Default zero. */
  velocity?: Velocity | undefined;
}

/** A value that a damped spring pulls toward a target. */
export interface Spring<Value, Velocity = Value, Given = Value> {
  /** In hertz, also when a half-life was given. */
  readonly frequency: number;
  readonly dampingRatio: number;
  get value(): Value;
  /** Setting it keeps the velocity. */
  set value(value: Given);
  /** Set it to give the spring a kick. */
  velocity: Velocity;
  get target(): Value;
  /** Setting it moves the target at once, and the motion stays smooth. */
  set target(target: Given);
  /**
   * Moves on by `dt` seconds, and returns the value.
   *
   * @param target Where a moving target is at the end of the step. It gets there steadily.
   */
  step(dt: number, target?: Given): Value;
  /** How it will be `time` seconds from now, if the target stays. The spring does not move. */
  at(time: number): { value: Value; velocity: Velocity };
}

/** One sort of value that a spring can hold, and how it is checked. */
interface Quantity<Value, Velocity> {
  readonly space: Space<Value, Velocity>;
  readonly value: z.ZodMiniType<Value>;
  readonly velocity: z.ZodMiniType<Velocity>;
  readonly still: Velocity;
}

/** A spring has no unit: it may hold pixels, a colour or a score. */
const ANY_SIZE = { min: -1e18, max: 1e18 };
const number = numberIn(ANY_SIZE);
const vector = vectorIn(ANY_SIZE);

function springOf<Value, Velocity>(
  { space, value, velocity, still }: Quantity<Value, Velocity>,
  options: unknown,
): Spring<Value, Velocity, unknown> {
  const keys = { from: value, target: z.optional(value), velocity: z.optional(velocity) };
  const {
    from,
    target,
    velocity: speed,
    ...tuning
  } = parse(z.strictObject({ ...keys, ...tuningKeys }), options);
  const motion = new SpringMotion(space, tune(tuning));
  let state = motion.start(from, speed ?? still, target ?? from);
  return {
    frequency: motion.oscillator.omega / (2 * Math.PI),
    dampingRatio: motion.oscillator.dampingRatio,
    get value(): Value {
      return motion.value(state);
    },
    set value(given: unknown) {
      state = motion.start(parse(value, given, ["value"]), motion.velocity(state), state.target);
    },
    get velocity() {
      return motion.velocity(state);
    },
    set velocity(given) {
      state = { ...state, rate: space.rateOf(parse(velocity, given, ["velocity"]), state.offset) };
    },
    get target(): Value {
      return space.valueOf([0, 0, 0], state.target);
    },
    set target(given: unknown) {
      state = motion.aim(state, parse(value, given, ["target"]));
    },
    step(dt, given) {
      const target = given === undefined ? state.target : parse(value, given, ["target"]);
      state = motion.advance(state, parse(time, dt, ["dt"]), target);
      return motion.value(state);
    },
    at(time) {
      const later = motion.advance(state, sinceStart(time));
      return { value: motion.value(later), velocity: motion.velocity(later) };
    },
  };
}

/**
 * A number or a vector on a damped spring. Its motion is exact, whatever the size of its steps.
 *
 * @example
 * const zoom = spring({ from: 1, target: 3, halfLife: 0.2 });
 * zoom.step(0.2); // 2
 */
export function spring(options: SpringOptions<number>): Spring<number>;
export function spring(options: SpringOptions<Numbers>): Spring<Vec3, Vec3, Numbers>;
export function spring(options: SpringOptions<unknown>): Spring<unknown> {
  return typeof options?.from === "object"
    ? springOf({ space: VECTORS, value: vector, velocity: vector, still: [0, 0, 0] }, options)
    : springOf({ space: NUMBERS, value: number, velocity: number, still: 0 }, options);
}

/**
 * A rotation on a damped spring, which takes the short way to its target. Its velocity is angular,
 * in radians a second about the world's axes.
 *
 * @example
 * const gaze = rotationSpring({ from: [0, 0, 0, 1], frequency: 3, dampingRatio: 0.5 });
 * gaze.step(1 / 60, head.rotation);
 */
export function rotationSpring(options: SpringOptions<Numbers>): Spring<Quat, Vec3, Numbers> {
  return springOf(
    { space: ROTATIONS, value: rotation, velocity: vector, still: [0, 0, 0] },
    options,
  );
}
