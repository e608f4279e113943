import type { Swarm } from "../../simulation/swarm.ts";

/** How many items a bake will meet, judged without simulating. */
export interface Forecast {
  readonly swarm: Swarm;
  /** At once. */
  readonly most: number;
  /** Summed over the frames. */
  readonly poses: number;
}

interface Period {
  /** Seconds that the simulation has already run. */
  readonly start: number;
  readonly fps: number;
  readonly frameCount: number;
}

const MOST_SAMPLES = 500;

export function forecastOf(swarm: Swarm, { start, fps, frameCount }: Period): Forecast {
  const samples = Math.min(frameCount, MOST_SAMPLES);
  const counts = Array.from({ length: samples }, (_, i) => {
    const time = start + Math.floor((i * frameCount) / samples) / fps;
    return swarm.expectedCount?.(time) ?? (swarm.ages ? swarm.description.capacity : swarm.count);
  });
  const mean = counts.reduce((sum, count) => sum + count) / samples;
  return { swarm, most: Math.ceil(Math.max(...counts)), poses: Math.ceil(mean * frameCount) };
}
