import * as z from "zod/mini";
import { defaulted, optional } from "../schema/help.ts";
import { numberIn } from "../schema/numbers.ts";

/** What `new Noise()` takes. */
export interface NoiseOptions {
  /** A whole number. Each gives unrelated noise. Default 0. */
  seed?: number;
  /** Cells per unit of distance, in the first octave. Default 1. */
  frequency?: number;
  /** Multiplies the result. Default 1. */
  amplitude?: number;
  /** How many layers are summed, from 1 to 24. Default 1. */
  octaves?: number;
  /** Each octave's height over the one before's. Default 0.5. */
  persistence?: number;
  /** Each octave's frequency over the one before's. Default 2. */
  frequencyGain?: number;
  /** "ridge" folds each octave into sharp crests, and "marble" bends stripes. Default "plain". */
  style?: "plain" | "ridge" | "marble";
  /** Marble's stripes per unit along x. Default: the frequency. */
  stripes?: number;
  /** How far further noise pushes each point before it is sampled. Default 0. */
  warp?: number;
  /** For each axis, the distance after which the noise repeats, or 0 for never. Default: none. */
  period?: readonly number[];
}

/** The keys of a fractal sum, which a wiggle has too. */
export const fractalKeys = {
  seed: defaulted(
    numberIn({ min: -0x80000000, max: 0xffffffff, whole: true }),
    0,
    "Each gives unrelated noise.",
  ),
  octaves: defaulted(
    numberIn({ min: 1, max: 24, whole: true }),
    1,
    "How many layers of noise are summed.",
  ),
  persistence: defaulted(
    numberIn({ min: 0, max: 2 }),
    0.5,
    "Each octave's height over the one before's.",
  ),
  frequencyGain: defaulted(
    numberIn({ min: 0.1, max: 8 }),
    2,
    "Each octave's frequency over the one before's.",
  ),
};

export const noiseKeys = {
  ...fractalKeys,
  frequency: defaulted(
    numberIn({ min: 1e-9, max: 1e6 }),
    1,
    "Cells per unit of distance, in the first octave.",
  ),
  amplitude: defaulted(numberIn({ min: -1e9, max: 1e9 }), 1, "Multiplies the result."),
  style: defaulted(
    z.enum(["plain", "ridge", "marble"]),
    "plain",
    "Rolling, folded into sharp crests, or as bent stripes.",
  ),
  stripes: optional(
    numberIn({ min: 0, max: 1e6 }),
    "Marble's stripes per unit along x. Default: the frequency.",
  ),
  warp: defaulted(
    numberIn({ min: 0, max: 1e9 }),
    0,
    "How far further noise pushes each point before it is sampled.",
  ),
  period: optional(
    z.array(numberIn({ min: 0, max: 1e9 })).check(z.maxLength(4)),
    "For each axis, the distance after which the noise repeats, or 0 for never.",
  ),
};

export const noiseOptions = z.strictObject(noiseKeys);
export type NoiseSettings = z.output<typeof noiseOptions>;

/** The frequency nearest to this one that fits a whole number of cells in a period, if there is one. */
export function fitFrequency(frequency: number, period: number): number {
  return period > 0 ? Math.max(1, Math.round(frequency * period)) / period : frequency;
}
