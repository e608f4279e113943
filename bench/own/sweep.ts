import { fileURLToPath } from "node:url";
import type * as Explore from "../../src/explore/index.ts";

const WALL = fileURLToPath(new URL("../../examples/wall.json", import.meta.url));
const ENTRY = new URL("../../dist/explore.js", import.meta.url).href;

/** The wall example on one worker and on two, in turns. Each time includes the workers' start. */
export async function sweepReport(runs: number, rounds: number): Promise<string> {
  const { sweep }: typeof Explore = await import(ENTRY);
  const best = [Infinity, Infinity];
  const tables = new Set<string>();
  for (let round = 0; round < rounds; round++) {
    for (const workers of [1, 2]) {
      const start = performance.now();
      const rows = await sweep(WALL, { runs, workers });
      best[workers - 1] = Math.min(best[workers - 1], (performance.now() - start) / 1000);
      const failed = rows.find(({ error }) => error !== undefined);
      if (failed) throw new Error(failed.error);
      tables.add(JSON.stringify(rows));
    }
  }
  if (tables.size > 1) throw new Error("The tables differ.");
  const [one, two] = best;
  return [
    `${runs} runs, the same table: ${one.toFixed(2)} s on 1 worker, ${two.toFixed(2)} s on 2`,
    `sweep: ratio ${(one / two).toFixed(2)}`,
  ].join("\n");
}
