import type { Load, Simulation } from "../engines/engine.ts";

/** Measures one figure, which must lie in `expect`. */
export interface AccuracyCase {
  name: string;
  expect: [low: number, high: number];
  measure(load: Load): Promise<number>;
}

/** The case's figure in one engine. */
export async function runCase(accuracyCase: AccuracyCase, load: Load): Promise<number> {
  const opened: Simulation[] = [];
  try {
    return await accuracyCase.measure(async (scene) => {
      const sim = await load(scene);
      opened.push(sim);
      return sim;
    });
  } finally {
    for (const sim of opened) await sim.close();
  }
}
