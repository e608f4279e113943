import { atan2, cos, exp, log, sin } from "../math/index.ts";

/** The damped spring x″ = −ω²x − 2ζωx′, with `omega` in radians a second. */
export interface Oscillator {
  readonly omega: number;
  readonly dampingRatio: number;
}

/** How far a spring is from where it rests, and how fast that changes. */
export interface Oscillation {
  readonly offset: number;
  readonly velocity: number;
}

/** What a stretch of time does to any state: x ← xx·x + xv·v, and v ← vx·x + vv·v. */
export interface Transition {
  readonly xx: number;
  readonly xv: number;
  readonly vx: number;
  readonly vv: number;
}

export function transition(oscillator: Oscillator, time: number): Transition {
  const { omega, dampingRatio } = oscillator;
  const [even, odd] = dampingRatio < 1 ? ringing(oscillator, time) : creeping(oscillator, time);
  const drag = dampingRatio * omega * odd;
  return { xx: even + drag, xv: odd, vx: -omega * omega * odd, vv: even - drag };
}

/** The exact state `time` seconds after `start`. */
export function oscillate(oscillator: Oscillator, start: Oscillation, time: number): Oscillation {
  const { xx, xv, vx, vv } = transition(oscillator, time);
  const { offset, velocity } = start;
  return { offset: xx * offset + xv * velocity, velocity: vx * offset + vv * velocity };
}

/** The first time after 0 at which the motion turns round, or Infinity if it never does. */
export function timeToTurn(oscillator: Oscillator, { offset, velocity }: Oscillation): number {
  const { omega, dampingRatio } = oscillator;
  const sign = velocity === 0 ? -Math.sign(offset) : Math.sign(velocity);
  const speed = Math.abs(velocity);
  // The velocity is a multiple of speed·even − braking·odd.
  const braking = sign * omega * (omega * offset + dampingRatio * velocity);
  const split = omega * spread(dampingRatio);
  if (sign === 0) return Infinity;
  if (dampingRatio < 1) return atan2(speed * split, braking) / split;
  if (braking <= speed * split) return Infinity;
  const reach = speed / (braking - speed * split);
  // log(1 + x) / x, in the form that keeps its digits when x is tiny.
  const grown = 1 + 2 * split * reach;
  return grown === 1 ? reach : (reach * log(grown)) / (grown - 1);
}

/** √|1 − ζ²|, without the cancellation near ζ = 1. */
function spread(dampingRatio: number): number {
  return Math.sqrt(Math.abs(1 - dampingRatio) * (1 + dampingRatio));
}

/** e^(−ζωt) times cos(wt) and sin(wt)/w, where w is the damped frequency. */
function ringing({ omega, dampingRatio }: Oscillator, time: number): [even: number, odd: number] {
  const decay = exp(-dampingRatio * omega * time);
  const phase = omega * spread(dampingRatio) * time;
  return [decay * cos(phase), decay * time * (phase === 0 ? 1 : sin(phase) / phase)];
}

/** The same with cosh and sinh, which are never formed: they overflow for a stiff spring. */
function creeping({ omega, dampingRatio }: Oscillator, time: number): [even: number, odd: number] {
  const root = spread(dampingRatio);
  const slow = exp((-omega * time) / (dampingRatio + root));
  const gap = 2 * omega * root * time;
  const fast = exp(-gap);
  // (1 − e^−gap) / gap. Dividing by the logarithm cancels the rounding of `fast` (Kahan's method).
  const mean = fast === 1 ? 1 : (1 - fast) / (gap < 1 ? -log(fast) : gap);
  return [(slow * (1 + fast)) / 2, slow * time * mean];
}
