import { fileURLToPath } from "node:url";
import { builtEntry } from "../../engines/aplomb/index.ts";
import { judgeThrow, judgeWalk, type Verdict } from "./verdicts.ts";

const EXAMPLES = { "bank-shot": judgeThrow, walker: judgeWalk };

/** Searches for each example from seeds 1 to `seeds`. Theirs is 1. */
export async function* evolveReport(seeds: number): AsyncGenerator<Verdict> {
  const { evolve }: typeof import("../../../src/explore/index.ts") = await import(
    builtEntry("aplomb/explore").href
  );
  const { playScene }: typeof import("../../../src/scene/index.ts") = await import(
    builtEntry("aplomb/scene").href
  );
  for (const [name, judge] of Object.entries(EXAMPLES)) {
    const file = fileURLToPath(new URL(`../../../examples/${name}.json`, import.meta.url));
    for (let seed = 1; seed <= seeds; seed++) {
      const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
      const { scene, generations } = await evolve(file, { seed, workers: 2 });
      const seconds = (performance.now() - start) / 1000;
      const { user, system } = process.cpuUsage(cpuBefore);
      const cost = `${seconds.toFixed(1)} s (${((user + system) / 1e6).toFixed(1)} s of CPU)`;
      const { holds, words } = judge(playScene(scene));
      const outcome = `${holds ? "found" : "NOT FOUND"} in ${generations.at(-1)!.runs} runs`;
      yield { holds, words: `${name}, seed ${seed}: ${outcome} and ${cost}. It ${words}.` };
    }
  }
}
