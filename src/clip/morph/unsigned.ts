import type { MorphTarget } from "../clip.ts";

/** A target, and its weight at each frame. */
export interface Term extends MorphTarget {
  readonly weights: Float32Array;
}

/**
 * The same sum with weights from 0 to 1, since Blender 3.4 clamps them there. What that shifts is
 * taken back by one more target, always at 1, so that the base is still a real shape with unit normals.
 */
export function unsigned(terms: readonly Term[]): readonly Term[] {
  const lows = terms.map(({ weights }) => weights.reduce((low, each) => Math.min(low, each), 0));
  if (lows.every((low) => low === 0)) return terms;
  const shifted = terms.map(({ positions, normals, weights }, k) => {
    const range = weights.reduce((high, each) => Math.max(high, each), 0) - lows[k];
    return {
      positions: positions.map((each) => each * range),
      normals: normals.map((each) => each * range),
      weights: weights.map((each) => (each - lows[k]) / range),
    };
  });
  const offset = (part: keyof MorphTarget): Float32Array =>
    terms[0][part].map((_, i) => terms.reduce((sum, term, k) => sum + lows[k] * term[part][i], 0));
  const weights = terms[0].weights.map(() => 1);
  return [...shifted, { positions: offset("positions"), normals: offset("normals"), weights }];
}
