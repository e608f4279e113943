import { createContext, Script } from "node:vm";

const CAP = { seconds: 10, mebibytes: 64 };
const [context, call] = [createContext({}), new Script("work()")];

/** APLOMB_FUZZ=50 tries 50 times as many cases, and other ones. */
export function effort(seed, numRuns) {
  const times = Number(process.env.APLOMB_FUZZ ?? 1);
  return { seed: seed + times - 1, numRuns: numRuns * times, endOnFailure: true };
}

function memory() {
  // Typed arrays and WebAssembly memories are external, and count even if they are never touched.
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

/** Runs `work`, and fails if it takes too much. A test's own timeout cannot stop an endless loop. */
export function capped(work) {
  const before = memory();
  context.work = work;
  try {
    return call.runInContext(context, { timeout: 1000 * CAP.seconds });
  } finally {
    const taken = Math.round(memory() - before);
    // eslint-disable-next-line no-unsafe-finally -- A refusal is under the cap too.
    if (taken > CAP.mebibytes) throw new Error(`It took ${taken} MiB.`);
  }
}
