import { Random } from "../../math/index.ts";
import { showCount } from "../../schema/wording.ts";
import { SCENE_LIMITS } from "../../scene/limits.ts";
import { InputError } from "../../schema/index.ts";
import type { Variable } from "../values/variables.ts";

const USUAL_RANDOM_RUNS = 10;

const combinationsOf = (variables: readonly Variable[]): number =>
  variables.reduce((product, { isRandom, count }) => (isRandom ? product : product * count), 1);

export function countRuns(variables: readonly Variable[], runs: number | undefined): number {
  if (variables.length === 0) {
    const example = '"sweep": { "vary": { "ball.mass": [1, 2] } }';
    throw new InputError(["vary"], `nothing is varied. Write, say, ${example} in the scene.`);
  }
  const combinations = combinationsOf(variables);
  const have = combinations > 1e12 ? "over a trillion" : showCount(combinations);
  const made = `the lists and ranges make ${have} combinations`;
  if (combinations > SCENE_LIMITS.runs) {
    throw new InputError(
      ["vary"],
      `${made}, and the limit is ${showCount(SCENE_LIMITS.runs)} runs.`,
    );
  }
  const hasRandom = variables.some(({ isRandom }) => isRandom);
  if (runs === undefined) return hasRandom && combinations === 1 ? USUAL_RANDOM_RUNS : combinations;
  if (runs < combinations) throw new InputError(["runs"], `${made}, and each needs a run.`);
  if (runs === combinations || hasRandom) return runs;
  throw new InputError(["runs"], `${made} and nothing is random, so more runs would only repeat.`);
}

/** Each address has numbers of its own, so that varying one more value changes no other. */
function randomFor(seed: number, address: string, index: number): Random {
  const words = [index, ...Array.from(address, (letter) => letter.codePointAt(0)!)];
  return words.reduce((random, word) => new Random(random.state ^ word), new Random(seed));
}

/** The values of one run. The last list changes fastest, and after the last combination comes the first. */
export function valuesAt(variables: readonly Variable[], seed: number, index: number): unknown[] {
  let stride = combinationsOf(variables);
  return variables.map(({ isRandom, count, size, address, valueAt }) => {
    if (!isRandom)
      return valueAt([((Math.floor(index / (stride /= count)) % count) + 0.5) / count]);
    const random = randomFor(seed, address, index);
    return valueAt(Array.from({ length: size }, () => random.next()));
  });
}
