import { parse } from "../schema/parse.ts";
import { noiseOptions } from "./options.ts";
import { writeRecipe } from "./recipe.ts";
import { countCoordinates } from "./requests.ts";
import { Sampler } from "./sampler.ts";

let oneOctave: Int32Array | undefined;

/** One octave, within ±1, for callers that have too many seeds to keep a `Noise` for each. */
export function perlin(seed: number, x: number, y?: number, z?: number, w?: number): number {
  const sampler = Sampler.shared;
  oneOctave ??= writeRecipe(parse(noiseOptions, {}));
  sampler.prepare(oneOctave, countCoordinates(x, y, z, w), false);
  sampler.reseed(seed);
  return sampler.one(x, y, z, w);
}
