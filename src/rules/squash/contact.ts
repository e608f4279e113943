import { exp } from "../../math/index.ts";
import { bisect } from "../../math/search.ts";
import { oscillate, type Oscillation, type Oscillator, timeToTurn } from "../oscillator.ts";

/** The least share of its height that anything is squashed to. */
export const SCALE_FLOOR = 0.15;

/** A ball on a spring floor. */
export interface Cushion extends Oscillator {
  readonly radius: number;
  readonly gravity: number;
}

/** One stay on the floor. Its times count from when the centre comes down to the radius. */
export interface Contact {
  /** How far the centre sinks. */
  readonly depth: number;
  readonly deepestAt: number;
  readonly bottomedOut: boolean;
  /** `Infinity` if it never leaves. */
  readonly duration: number;
  /** `offset` is the centre's height less the radius. */
  at(time: number): Oscillation;
}

/** How far the ball's weight alone presses the spring. */
export function sagOf({ gravity, omega }: Cushion): number {
  return gravity / (omega * omega);
}

export function deepestOf({ radius }: Cushion): number {
  return (1 - SCALE_FLOOR) * radius;
}

/** The contact that follows a landing at `speed`. */
export function contactOf(cushion: Cushion, speed: number): Contact {
  const sag = sagOf(cushion);
  const deepest = deepestOf(cushion);
  const swing = (start: Oscillation, time: number): Oscillation => {
    const { offset, velocity } = oscillate(cushion, start, time);
    return { offset: offset - sag, velocity };
  };

  const landing = { offset: sag, velocity: -speed };
  const turn = timeToTurn(cushion, landing);
  const freeDepth = turn < Infinity ? sag + overshoot(cushion, landing, turn) : sag;
  const bottomedOut = freeDepth > deepest;
  const depth = Math.min(freeDepth, deepest);
  const isAbove = (time: number): boolean => swing(landing, time).offset > -deepest;
  const deepestAt = bottomedOut ? endOf(isAbove, turn, cushion) : turn;

  // A spring too weak to carry the ball leaves it lying at the scale floor.
  const lowest = { offset: Math.min(sag - depth, 0), velocity: 0 };
  const rise = timeToTurn(cushion, lowest);
  const leaves = rise < Infinity && swing(lowest, rise).offset > 0;
  const isBelow = (time: number): boolean => swing(lowest, time).offset <= 0;
  return {
    depth,
    deepestAt,
    bottomedOut,
    duration: leaves ? deepestAt + bisect(isBelow, 0, rise) : Infinity,
    at(time) {
      if (time < deepestAt) return swing(landing, time);
      return sag < depth ? swing(lowest, time - deepestAt) : { offset: -depth, velocity: 0 };
    },
  };
}

/** x² + 2ζxv/ω + v²/ω² decays as e^(−2ζωt) at any damping, and at the turn it is x². */
function overshoot({ omega, dampingRatio }: Oscillator, start: Oscillation, turn: number): number {
  const [x, v] = [start.offset, start.velocity / omega];
  const square = Math.max(x * x + 2 * dampingRatio * x * v + v * v, 0);
  return Math.sqrt(square) * exp(-dampingRatio * omega * turn);
}

/** When something that holds from time 0 stops holding for good, which is before `latest`. */
export function endOf(
  holds: (time: number) => boolean,
  latest: number,
  { omega }: Oscillator,
): number {
  let after = latest;
  if (after === Infinity) for (after = 1 / omega; holds(after);) after *= 2;
  return bisect(holds, 0, after);
}
