import { vec3, type Vec3 } from "../../math/index.ts";
import { transition, type Oscillator } from "../oscillator.ts";
import type { Space } from "./spaces.ts";

/** The offset is kept, and not the value, so that a rotation remembers a swing past half a turn. */
export interface SpringState<Value> {
  readonly target: Value;
  readonly offset: Vec3;
  readonly rate: Vec3;
}

/** The exact motion of a spring, as functions from one state to another. */
export class SpringMotion<Value, Velocity> {
  readonly oscillator: Oscillator;
  readonly #space: Space<Value, Velocity>;

  constructor(space: Space<Value, Velocity>, oscillator: Oscillator) {
    this.#space = space;
    this.oscillator = oscillator;
  }

  start(value: Value, velocity: Velocity, target: Value): SpringState<Value> {
    const offset = this.#space.offsetOf(value, target);
    return { target, offset, rate: this.#space.rateOf(velocity, offset) };
  }

  value({ offset, target }: SpringState<Value>): Value {
    return this.#space.valueOf(offset, target);
  }

  velocity({ offset, rate }: SpringState<Value>): Velocity {
    return this.#space.velocityOf(rate, offset);
  }

  /** The same value and velocity, pulled towards another target. */
  aim(state: SpringState<Value>, target: Value): SpringState<Value> {
    // Rounding leaves a rotation a hair away from itself.
    if (vec3.length(this.#space.offsetOf(state.target, target)) < 1e-15)
      return { ...state, target };
    return this.start(this.value(state), this.velocity(state), target);
  }

  /** After `dt` seconds, during which the target moves steadily to `target`. */
  advance(state: SpringState<Value>, dt: number, target = state.target): SpringState<Value> {
    const { offset, rate } = this.aim(state, target);
    if (dt === 0) return { target, offset, rate };
    const { omega, dampingRatio } = this.oscillator;
    const behind = this.#space.offsetOf(state.target, target);
    const drift = vec3.scale(behind, -1 / dt);
    // Behind a steadily moving target, a spring settles where its pull balances its damping.
    const lag = vec3.scale(drift, (-2 * dampingRatio) / omega);
    const x = vec3.subtract(vec3.subtract(offset, behind), lag);
    const v = vec3.subtract(rate, drift);
    const { xx, xv, vx, vv } = transition(this.oscillator, dt);
    return {
      target,
      offset: vec3.addScaled(vec3.addScaled(lag, x, xx), v, xv),
      rate: vec3.addScaled(vec3.addScaled(drift, x, vx), v, vv),
    };
  }
}
