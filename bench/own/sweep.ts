import { readFileSync } from "node:fs";
import { parse } from "jsonc-parser";
import type * as Explore from "../../src/explore/index.ts";

const WALL = new URL("../../examples/wall.json", import.meta.url);
const ENTRY = new URL("../../dist/explore.js", import.meta.url).href;

/** The example's own, and a wider one. Each thread starts and compiles alone, which a short sweep feels. */
const WIDTHS = [7, 21];

/** On one worker and on two, in turns. Each time includes the workers' start. */
async function bestTimes(columns: number, runs: number, rounds: number): Promise<number[]> {
  const { sweep }: typeof Explore = await import(ENTRY);
  const scene = parse(readFileSync(WALL, "utf8"));
  scene.bodies[1].repeat.columns = columns;
  const best = [Infinity, Infinity];
  const tables = new Set<string>();
  for (let round = 0; round < rounds; round++) {
    for (const workers of [1, 2]) {
      const start = performance.now();
      const rows = await sweep(scene, { runs, workers });
      best[workers - 1] = Math.min(best[workers - 1], (performance.now() - start) / 1000);
      const failed = rows.find(({ error }) => error !== undefined);
      if (failed) throw new Error(failed.error);
      tables.add(JSON.stringify(rows));
    }
  }
  if (tables.size > 1) throw new Error("The tables differ.");
  return best;
}

export async function sweepReport(runs: number, rounds: number): Promise<string> {
  const lines: string[] = [];
  for (const columns of WIDTHS) {
    const [one, two] = await bestTimes(columns, runs, rounds);
    const times = `${one.toFixed(2)} s on 1 worker, ${two.toFixed(2)} s on 2`;
    lines.push(
      `sweep of a wall ${columns} bricks wide, ${runs} runs, ${times}: ratio ${(one / two).toFixed(2)}`,
    );
  }
  return lines.join("\n");
}
