import type { BodyState, Simulation } from "../engines/engine.ts";
import { DEGREE } from "./parts.ts";

/** The state of one body now and after each of `steps` steps. */
export function track(sim: Simulation, name: string, steps: number): BodyState[] {
  const states = [sim.state(name)];
  for (let i = 0; i < steps; i++) {
    sim.step();
    states.push(sim.state(name));
  }
  return states;
}

export const after = (sim: Simulation, name: string, steps: number): BodyState =>
  track(sim, name, steps)[steps];

/** The local maxima of a series. */
export const peaks = (series: number[]): number[] =>
  series.filter((v, i) => v > series[i - 1] && v >= series[i + 1]);

/** The fractional indices at which a series rises through a level. */
export const crossings = (series: number[], level: number): number[] =>
  series.flatMap((v, i) =>
    series[i - 1] < level && v >= level ? [i - (v - level) / (v - series[i - 1])] : [],
  );

/** Degrees turned about a coordinate axis at each state, counting whole turns. */
export function degreesTurned(states: BodyState[], axis: 0 | 1 | 2): number[] {
  let total = 0;
  return states.map(({ rotation }) => {
    const change = 2 * Math.atan2(rotation[axis], rotation[3]) - total;
    total += Math.atan2(Math.sin(change), Math.cos(change));
    return total / DEGREE;
  });
}

/** The largest result of `measure` over the inputs. */
export async function worst<Input>(
  inputs: Input[],
  measure: (input: Input) => Promise<number>,
): Promise<number> {
  const results = [];
  for (const input of inputs) results.push(await measure(input));
  return Math.max(...results);
}
