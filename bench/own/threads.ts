import type { SceneName } from "../speed/scenes/index.ts";
import { bestTimes } from "./best-times.ts";

export async function threadsLine(
  scene: SceneName,
  threads: number,
  runs: number,
): Promise<string> {
  const variants = [1, threads].map((threads) => ({ scene, threads }));
  const [alone, shared] = await bestTimes(variants, runs);
  const times = `${alone.toFixed(2)} ms on 1 thread, ${shared.toFixed(2)} ms on ${threads}`;
  return `${scene}: ${times}, speed-up ${(alone / shared).toFixed(2)}`;
}
