import type { EngineName } from "../engines/index.ts";
import { measure, type Request, type Result, type Timing } from "./measure.ts";
import type { SceneName } from "./scenes/index.ts";

export interface CompareOptions extends Pick<Request, "threads" | "cap"> {
  engines: EngineName[];
  runs: number;
}

export interface Comparison {
  scene: SceneName;
  results: Partial<Record<EngineName, Result>>;
  fastestPeer?: string;
  /** The fastest valid peer's time over Aplomb's. */
  ratio?: number;
}

const finished = (result: Result): result is Timing => !("failure" in result) && !result.capped;
const counts = (result?: Result): result is Timing =>
  result !== undefined && finished(result) && result.quality.valid;

/** The faster of two runs, but one bad run is not hidden behind a good one. */
function keep(best: Timing, latest: Result): Result {
  if ("failure" in latest) return latest;
  if (latest.capped) return best;
  if (latest.quality.valid !== best.quality.valid) return best.quality.valid ? latest : best;
  return latest.ms < best.ms ? latest : best;
}

/** Each engine's best of `runs`. Engines take turns, so that a busy spell hits them alike. */
export async function compare(
  scene: SceneName,
  { engines, runs, threads, cap }: CompareOptions,
): Promise<Comparison> {
  const results: Comparison["results"] = {};
  for (let run = 0; run < runs; run++) {
    for (const engine of engines) {
      const best = results[engine];
      if (best && !finished(best)) continue;
      const latest = await measure({ engine, scene, threads, cap });
      results[engine] = best ? keep(best, latest) : latest;
    }
  }
  const { aplomb, ...peers } = results;
  const fastest = Object.entries(peers)
    .flatMap(([name, result]) => (counts(result) ? [{ name, ms: result.ms }] : []))
    .sort((a, b) => a.ms - b.ms)
    .at(0);
  const ratio = fastest && counts(aplomb) ? fastest.ms / aplomb.ms : undefined;
  return { scene, results, fastestPeer: fastest?.name, ratio };
}
