import type { Quat, Vec3 } from "../../math/index.ts";
import { didYouMean, InputError, quote } from "../../schema/index.ts";
import { STATE_SIZE, type States } from "../measures/states.ts";

/** A body, a soft body's or a swarm's centre, or a rule's object, at one moment. */
export interface ObjectState {
  readonly time: number;
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly velocity: Vec3;
  /** Angular speed, in rad/s. */
  readonly spin: number;
}

/** What a goal function is told of a run. */
export interface FinishedRun {
  /** What was varied, by address. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly measures: Readonly<Record<string, number | null>>;
  /** An object as it was last seen or, if it is in `track`, at the step nearest to `time`. */
  body(name: string, time?: number): ObjectState;
  /** An object of `track` at every step at which it was there. */
  path(name: string): ObjectState[];
}

function stateAt(numbers: Float64Array, index: number): ObjectState {
  const [time, x, y, z, qx, qy, qz, qw, vx, vy, vz, spin] = numbers.subarray(index * STATE_SIZE);
  return { time, position: [x, y, z], rotation: [qx, qy, qz, qw], velocity: [vx, vy, vz], spin };
}

export function finishedRun(
  values: FinishedRun["values"],
  measures: FinishedRun["measures"],
  states: States = [],
): FinishedRun {
  const byName = new Map(states.map((entry) => [entry.name, entry]));
  function numbersOf(name: string, needsPath: boolean): Float64Array {
    const entry = byName.get(name);
    if (entry && (entry.isTracked || !needsPath)) return entry.numbers;
    const reason = entry
      ? `only the end of ${quote(name)} was kept. For its path, give track: [${quote(name)}].`
      : `no object is named ${quote(String(name))}.${didYouMean(String(name), byName.keys())}`;
    throw new InputError([], reason);
  }
  function path(name: string): ObjectState[] {
    const numbers = numbersOf(name, true);
    return Array.from({ length: numbers.length / STATE_SIZE }, (_, i) => stateAt(numbers, i));
  }
  function body(name: string, time?: number): ObjectState {
    if (time !== undefined) {
      const gap = (state: ObjectState): number => Math.abs(state.time - time);
      return path(name).reduce((nearest, state) => (gap(state) < gap(nearest) ? state : nearest));
    }
    const numbers = numbersOf(name, false);
    return stateAt(numbers, numbers.length / STATE_SIZE - 1);
  }
  return { values, measures, body, path };
}
