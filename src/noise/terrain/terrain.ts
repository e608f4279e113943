import * as z from "zod/mini";
import { defaulted, optional } from "../../schema/help.ts";
import { checkNumber, fraction, InputError, LIMITS, numberIn, parse } from "../../schema/index.ts";
import { size, tupleIn } from "../../schema/numbers.ts";
import { COORDINATE } from "../../schema/shape-limits.ts";
import { Noise } from "../noise.ts";
import { type Ground, groundOf } from "./ground.ts";
import { height, paletteKeys, seed } from "./keys.ts";

export const terrainKeys = {
  size: defaulted(size, 1, "The side of a tile, in metres."),
  resolution: defaulted(
    numberIn({ min: 1, max: 1024, whole: true }),
    128,
    "Cells along a tile's side.",
  ),
  height: optional(height, "What the noise is multiplied by, in metres. Default: 0.3 of the size."),
  frequency: defaulted(
    numberIn({ min: 1e-3, max: 1e3 }),
    1,
    "About how many of the largest hills and valleys lie along a tile's side.",
  ),
  offset: defaulted(
    numberIn({ min: -1e3, max: 1e3 }),
    0,
    "Slides the noise along X and Z, in tiles.",
  ),
  octaves: defaulted(numberIn({ min: 1, max: 16, whole: true }), 10, "Layers of finer noise."),
  persistence: defaulted(fraction, 0.4, "Each octave's height, over the last's."),
  frequencyGain: defaulted(
    numberIn({ min: 1, max: 4 }),
    2,
    "Each octave's frequency, over the last's.",
  ),
  ridges: defaulted(z.boolean(), false, "Sharp crests, from the noise's absolute value."),
  seed,
  tile: optional(
    tupleIn<[x: number, z: number]>(["x", "z"], { min: -1e4, max: 1e4, whole: true }),
    "Makes it one of tiles that join. It lies that many sizes from the origin.",
  ),
  ...paletteKeys,
};

const terrainOptions = z.strictObject(terrainKeys);

/** What `terrain()` takes. */
export type TerrainOptions = z.input<typeof terrainOptions>;

/** One tile of endless ground. */
export interface Terrain extends Ground {
  /** The formula's height anywhere, on this tile or off it, in metres. */
  heightAt(x: number, z: number): number;
}

/** The values of the noise between which most of the ground lies. */
function spanOf({ ridges, octaves, persistence }: z.output<typeof terrainOptions>): number[] {
  if (!ridges) return [-0.7, 0.7];
  let crest = 0;
  for (let octave = 0; octave < octaves; octave++) crest = 1 + persistence * crest;
  return [crest - 1.6, 0.9 * crest];
}

/**
 * One tile of endless noise terrain.
 *
 * @example
 * world.addBody({ type: "static", shape: terrain({ size: 50, height: 6, seed: 2 }).shape() });
 */
export function terrain(options: TerrainOptions = {}): Terrain {
  return terrainOf(parse(terrainOptions, options));
}

export function terrainOf(settings: z.output<typeof terrainOptions>): Terrain {
  const { size, resolution, height = 0.3 * size, offset, tile = [0, 0], ridges } = settings;
  const { seed, frequency, octaves, persistence, frequencyGain } = settings;
  if (tile.some((index) => Math.abs(index * size) > COORDINATE.max)) {
    throw new InputError(["tile"], `lies over ${COORDINATE.max} m from the origin.`);
  }
  const style = ridges ? "ridge" : "plain";
  const noise = new Noise({ seed, frequency, octaves, persistence, frequencyGain, style });

  // From whole numbers of cells, so that two tiles ask for the very same points where they meet.
  const across = (index: number, axis: number): number =>
    (tile[axis] * resolution + index - 1) / resolution + offset;
  const side = resolution + 3;
  const points = new Float64Array(2 * side * side);
  for (let i = 0; i < side * side; i++) {
    points[2 * i] = across(i % side, 0);
    points[2 * i + 1] = across(Math.floor(i / side), 1);
  }
  const values = noise.fill(points, { dimensions: 2 });

  const [low, high] = spanOf(settings).map((value) => height * value);
  const toNoise = (metres: number, key: string): number =>
    checkNumber(metres, LIMITS.position, key) / size + 0.5 + offset;
  return {
    ...groundOf({
      cells: [resolution, resolution],
      size: [size, size],
      heightOf: (column, row) => height * values[(row + 1) * side + column + 1],
      palette: { ...settings, low, high },
      isEndless: true,
      tile: settings.tile,
    }),
    heightAt: (x, z) => height * noise.at(toNoise(x, "x"), toNoise(z, "z")),
  };
}
