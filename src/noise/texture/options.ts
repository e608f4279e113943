import * as z from "zod/mini";
import { color } from "../../schema/look.ts";
import { numberIn } from "../../schema/numbers.ts";
import { noiseOptions, type NoiseOptions } from "../options.ts";

/** What `new NoiseTexture()` takes. */
export interface NoiseTextureOptions extends Omit<
  NoiseOptions,
  "period" | "frequency" | "octaves"
> {
  /** In pixels. The picture is one unit wide. Default 512. */
  width?: number;
  /** Default: the width. */
  height?: number;
  /** Cells across the picture, in the first octave. Default 4. */
  frequency?: number;
  /** Default 5. */
  octaves?: number;
  /** Whether opposite edges join. Default false. */
  tile?: boolean;
  /** From the lowest value to the highest, evenly spaced. Default: black to white. */
  colors?: readonly string[];
  /** The values that take the first and the last colour. Default: what the noise mostly spans. */
  range?: readonly [number, number];
  /** More than one makes an animation that loops. Default 1. */
  frames?: number;
  /** Frames per second. Default 25. */
  fps?: number;
  /** How many cells of the first octave pass in a second. Default 1. */
  speed?: number;
}

const side = numberIn({ min: 1, max: 8192, whole: true });
const level = numberIn({ min: -1e12, max: 1e12 });
const keys = z.omit(noiseOptions, { period: true }).shape;

export const textureOptions = z.strictObject({
  ...keys,
  frequency: z._default(keys.frequency.def.innerType, 4),
  octaves: z._default(keys.octaves.def.innerType, 5),
  width: z._default(side, 512),
  height: z.optional(side),
  tile: z._default(z.boolean(), false),
  colors: z._default(z.array(color).check(z.minLength(2), z.maxLength(256)), [
    "#000000",
    "#ffffff",
  ]),
  range: z.optional(z.tuple([level, level])),
  frames: z._default(numberIn({ min: 1, max: 10_000, whole: true }), 1),
  fps: z._default(numberIn({ min: 0.1, max: 100 }), 25),
  speed: z._default(numberIn({ min: 0.001, max: 1000 }), 1),
});
export type TextureSettings = z.output<typeof textureOptions>;
