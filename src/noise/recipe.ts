import { WORD } from "../effects/effects-kernel.ts";
import {
  NoiseOctaveLayout as Octave,
  NoiseRecipeLayout as Recipe,
  NoiseStyle,
} from "../effects/generated/layout.ts";
import { fitFrequency, type NoiseSettings } from "./options.ts";

/** A noise's settings, as the words of the kernel's `NoiseRecipe`. */
export function writeRecipe(settings: NoiseSettings): Int32Array {
  const { octaves, period = [], stripes = settings.frequency } = settings;
  const buffer = new ArrayBuffer((Recipe.octaves + octaves * Octave.words) * WORD);
  const [ints, floats, doubles] = [
    new Int32Array(buffer),
    new Float32Array(buffer),
    new Float64Array(buffer),
  ];
  ints[Recipe.seed] = settings.seed;
  ints[Recipe.style] = NoiseStyle[settings.style];
  ints[Recipe.octaveCount] = octaves;
  floats[Recipe.amplitude] = settings.amplitude;
  floats[Recipe.warp] = settings.warp;
  doubles[Recipe.stripes / 2] = stripes && fitFrequency(stripes, period[0] ?? 0);

  let [weight, frequency] = [1, settings.frequency];
  for (let k = 0; k < octaves; k++) {
    const octave = Recipe.octaves + k * Octave.words;
    floats[octave + Octave.weight] = weight;
    for (let axis = 0; axis < 4; axis++) {
      const length = period[axis] ?? 0;
      const fitted = fitFrequency(frequency, length);
      doubles[(octave + Octave.frequencies) / 2 + axis] = fitted;
      doubles[(octave + Octave.periods) / 2 + axis] = Math.round(fitted * length);
    }
    weight *= settings.persistence;
    frequency *= settings.frequencyGain;
  }
  return ints;
}
