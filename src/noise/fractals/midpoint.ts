import * as z from "zod/mini";
import { Random } from "../../math/index.ts";
import { defaulted, optional } from "../../schema/help.ts";
import { fraction, numberIn, parse } from "../../schema/index.ts";
import { size } from "../../schema/numbers.ts";
import { type Ground, groundOf } from "../terrain/ground.ts";
import { height, paletteKeys, seed } from "../terrain/keys.ts";

const keysOf = (mostLevels: number) => ({
  size: defaulted(size, 1, "The length of a side, in metres."),
  levels: defaulted(
    numberIn({ min: 1, max: mostLevels, whole: true }),
    7,
    "How many times the cells are halved.",
  ),
  height: optional(
    height,
    "The standard deviation of the first displacement, in metres. Default: 0.1 of the size.",
  ),
  persistence: defaulted(fraction, 0.5, "Each level's displacement, over the last's."),
  seed,
  ...paletteKeys,
});

export const midpointLineKeys = {
  ...keysOf(16),
  depth: optional(size, "How far its mesh and shape reach along Z. Default: 0.1 of the size."),
};
export const diamondSquareKeys = keysOf(10);

const lineOptions = z.strictObject(midpointLineKeys);
const squareOptions = z.strictObject(diamondSquareKeys);

/** What `midpointLine()` takes. */
export type MidpointLineOptions = z.input<typeof lineOptions>;

/** What `diamondSquare()` takes. */
export type DiamondSquareOptions = z.input<typeof squareOptions>;

/** The colours run from this many deviations under zero to as many over. */
const COLOR_REACH = 2;

/**
 * A jagged line along X, by midpoint displacement. Its mesh and its shape are that line drawn out along Z.
 *
 * @example
 * midpointLine({ levels: 8, seed: 3 }).heights; // 257 of them, with 0 at both ends
 */
export function midpointLine(options: MidpointLineOptions = {}): Ground {
  return midpointLineOf(parse(lineOptions, options));
}

export function midpointLineOf(settings: z.output<typeof lineOptions>): Ground {
  const { size, levels, persistence, height = size / 10, depth = size / 10 } = settings;
  const random = new Random(settings.seed);
  const cells = 1 << levels;
  const heights = new Float64Array(cells + 1);
  for (let half = cells / 2, spread = height; half >= 1; half /= 2, spread *= persistence) {
    for (let i = half; i < cells; i += 2 * half) {
      heights[i] = random.normal((heights[i - half] + heights[i + half]) / 2, spread);
    }
  }
  const ground = groundOf({
    cells: [cells, 1],
    size: [size, depth],
    heightOf: (column) => heights[column],
    palette: { ...settings, low: -COLOR_REACH * height, high: COLOR_REACH * height },
  });
  return { ...ground, heights };
}

/**
 * A square of heights, by the diamond-square method of Fournier, Fussell and Carpenter.
 *
 * @example
 * diamondSquare({ size: 50, levels: 6, seed: 3 }).shape(); // 65 by 65 heights, for a static body
 */
export function diamondSquare(options: DiamondSquareOptions = {}): Ground {
  return diamondSquareOf(parse(squareOptions, options));
}

export function diamondSquareOf(settings: z.output<typeof squareOptions>): Ground {
  const { size, levels, persistence, height = size / 10 } = settings;
  const random = new Random(settings.seed);
  const cells = 1 << levels;
  const heights = new Float64Array((cells + 1) * (cells + 1));
  const at = (column: number, row: number): number => heights[row * (cells + 1) + column];
  for (let half = cells / 2, spread = height; half >= 1; half /= 2, spread *= persistence) {
    const displace = (column: number, row: number, mean: number): void => {
      heights[row * (cells + 1) + column] = random.normal(mean, spread);
    };
    for (let row = half; row < cells; row += 2 * half) {
      for (let column = half; column < cells; column += 2 * half) {
        const pair = (side: number): number => at(column - half, side) + at(column + half, side);
        displace(column, row, (pair(row - half) + pair(row + half)) / 4);
      }
    }
    for (let row = 0; row <= cells; row += half) {
      for (let column = (row + half) % (2 * half); column <= cells; column += 2 * half) {
        // On a border, only the two neighbours along it count.
        const alongX = column % cells > 0 && at(column - half, row) + at(column + half, row);
        const alongZ = row % cells > 0 && at(column, row - half) + at(column, row + half);
        const count = alongX === false || alongZ === false ? 2 : 4;
        displace(column, row, (Number(alongX) + Number(alongZ)) / count);
      }
    }
  }
  return groundOf({
    cells: [cells, cells],
    size: [size, size],
    heightOf: at,
    palette: { ...settings, low: -COLOR_REACH * height, high: COLOR_REACH * height },
  });
}
