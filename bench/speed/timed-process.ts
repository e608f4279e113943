// The process that `measure` starts.

import { Unsupported, type Simulation } from "../engines/engine.ts";
import { importEngine } from "../engines/index.ts";
import type { Job } from "./job.ts";
import type { Request, Result } from "./measure.ts";
import { scenes } from "./scenes/index.ts";

const WARM_UP_MS = 1000;

/** Settles, then times each run, stopping early when `budget` milliseconds are spent. */
function play(
  sim: Simulation,
  { settle = 0, steps, run = () => sim.step() }: Job,
  budget: number,
): number[] {
  const deadline = performance.now() + budget;
  const times = [];
  for (let i = 0; i < settle && performance.now() < deadline; i++) sim.step();
  while (times.length < steps) {
    const start = performance.now();
    if (start >= deadline) break;
    run(sim, times.length);
    times.push(performance.now() - start);
  }
  return times;
}

async function time({ engine, scene, threads, cap, bodies }: Request): Promise<Result> {
  const job = scenes[scene](bodies);
  const load = await importEngine(engine);
  const spare = await load(job.scene, { threads });
  play(spare, { ...job, settle: Math.min(job.settle ?? 0, 20) }, WARM_UP_MS);
  await spare.close();

  const sim = await load(job.scene, { threads });
  const times = play(sim, job, cap * 1000).sort((a, b) => a - b);
  if (times.length === 0) return { failure: "too slow", reason: `did not settle in ${cap} s` };
  const quality = job.quality(sim);
  await sim.close();
  return {
    ms: times[times.length >> 1],
    meanMs: times.reduce((a, b) => a + b) / times.length,
    steps: times.length,
    capped: times.length < job.steps,
    unit: job.unit ?? { name: "ms/step", perMs: 1 },
    quality,
  };
}

const result = await time(JSON.parse(process.argv[2])).catch((error: unknown): Result => ({
  failure: error instanceof Unsupported ? "unsupported" : "failed",
  reason: error instanceof Error ? error.message : String(error),
}));
// An engine's workers would keep the process alive.
process.send?.(result, () => process.exit());
