import { createNoise3D } from "simplex-noise";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import type * as Noises from "../../src/noise/index.ts";
import { Random } from "../../src/math/index.ts";
import { builtEntry } from "../engines/aplomb/index.ts";

const SIDE = 64;
const COUNT = SIDE ** 3;
const STEP = 0.13;

/** Nanoseconds of processor time a sample, at best. They take turns, so that a busy spell hits them alike. */
function bestOf(jobs: ((out: Float32Array) => void)[], runs: number): number[] {
  const best = jobs.map(() => Infinity);
  const out = new Float32Array(COUNT);
  for (let run = 0; run < runs; run++) {
    jobs.forEach((job, i) => {
      out.fill(NaN);
      const start = process.cpuUsage();
      job(out);
      const { user, system } = process.cpuUsage(start);
      best[i] = Math.min(best[i], (1000 * (user + system)) / COUNT);
      // Different noises cannot agree point by point, but each must have filled the array with noise.
      const spread = Math.sqrt(out.reduce((sum, value) => sum + value * value, 0) / COUNT);
      if (!(spread > 0.2 && spread < 0.5)) throw new Error(`Not noise: its spread is ${spread}.`);
    });
  }
  return best;
}

export async function noiseReport(runs: number): Promise<string> {
  const { Noise }: typeof Noises = await import(builtEntry("aplomb/noise").href);
  const random = new Random(1);
  const [ours, simplex, improved] = [
    new Noise(),
    createNoise3D(() => random.next()),
    new ImprovedNoise(),
  ];
  const points = Float32Array.from({ length: 3 * COUNT }, () => 100 * random.next());

  // Each side has a loop of its own, so that the engine inlines its calls.
  const contests: Record<string, ((out: Float32Array) => void)[]> = {
    "grid, against simplex-noise": [
      (out) => ours.grid({ size: [SIDE, SIDE, SIDE], step: STEP, out }),
      (out) => {
        for (let z = 0, i = 0; z < SIDE; z++)
          for (let y = 0; y < SIDE; y++)
            for (let x = 0; x < SIDE; x++) out[i++] = simplex(x * STEP, y * STEP, z * STEP);
      },
    ],
    "scattered points, against simplex-noise": [
      (out) => ours.fill(points, { out }),
      (out) => {
        for (let i = 0; i < COUNT; i++)
          out[i] = simplex(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
      },
    ],
    "single calls, against ImprovedNoise": [
      (out) => {
        for (let i = 0; i < COUNT; i++) out[i] = ours.at(i * 0.013, i * 0.007, i * 0.031);
      },
      (out) => {
        for (let i = 0; i < COUNT; i++) out[i] = improved.noise(i * 0.013, i * 0.007, i * 0.031);
      },
    ],
  };
  const results = Object.entries(contests).map(([name, jobs]) => {
    const [mine, theirs] = bestOf(jobs, runs);
    return { name, mine, theirs, ratio: theirs / mine };
  });
  const lines = results.map(
    ({ name, mine, theirs, ratio }) =>
      `${name}: ${mine.toFixed(1)} ns a sample to ${theirs.toFixed(1)}, ${ratio.toFixed(2)} times as fast`,
  );
  return [...lines, `noise: ratio ${Math.min(results[0].ratio, results[1].ratio).toFixed(2)}`].join(
    "\n",
  );
}
