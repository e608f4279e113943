import type { Signal } from "@preact/signals";
import type { SceneWorker } from "../../src/worker/scene-worker.ts";

/** Milliseconds between looks at a worker. */
const INTERVAL = 500;
const LOOKS_IN_A_STALL = 6;

/** Keeps `stalled` true while a worker owes an answer and has long been silent. Returns its undoing. */
export function watchForStalls(
  lineOf: () => SceneWorker["line"] | undefined,
  stalled: Signal<boolean>,
): () => void {
  let [heard, looks] = [0, 0];
  const timer = setInterval(() => {
    const line = lineOf();
    looks = line?.isWaiting && line.heard === heard ? looks + 1 : 0;
    heard = line?.heard ?? 0;
    stalled.value = looks >= LOOKS_IN_A_STALL;
  }, INTERVAL);
  return () => clearInterval(timer);
}
