import { NOISE_FIELD_STEP } from "../effects/generated/layout.ts";
import { InputError } from "../schema/input-error.ts";
import { parse } from "../schema/parse.ts";
import { type NoiseOptions, noiseOptions, type NoiseSettings } from "./options.ts";
import { writeRecipe } from "./recipe.ts";
import {
  checkLength,
  countCoordinates,
  type CurlOptions,
  curlOptions,
  type FillOptions,
  fillOptions,
  type GridOptions,
  outputsFor,
  readGrid,
  readPoints,
} from "./requests.ts";
import { Sampler } from "./sampler.ts";

/**
 * Seeded Perlin noise in 1 to 4 dimensions. A point gives the same bits alone, in a list and in a
 * grid. A coordinate that is NaN or infinite gives NaN.
 *
 * @example
 * const hills = new Noise({ seed: 7, octaves: 5 });
 * hills.at(0.3, 1.7);
 * hills.grid({ size: [256, 256], step: 0.02 });
 */
export class Noise {
  readonly #sampler = Sampler.shared;
  readonly #perlinAt = this.#sampler.kernel.exports.perlinAt;
  readonly #settings: NoiseSettings;
  readonly #recipe: Int32Array;
  /** Whether it is one octave and no more, which has a shorter way to one sample in 3D. */
  readonly #isBare: boolean;
  /** The recipes of the three parts of the field whose curl is taken. */
  #potential: Int32Array[] | undefined;

  constructor(options: NoiseOptions = {}) {
    this.#settings = parse(noiseOptions, options);
    this.#settings.seed |= 0;
    this.#recipe = writeRecipe(this.#settings);
    const { octaves, style, warp, period } = this.#settings;
    this.#isBare = octaves === 1 && style === "plain" && warp === 0 && !period;
  }

  /**
   * The value at a point, in as many dimensions as are given.
   *
   * @example
   * noise.at(x, y, time);
   */
  at(x: number, y?: number, z?: number, w?: number): number {
    if (this.#isBare && y !== undefined && z !== undefined && w === undefined) {
      const { seed, amplitude, frequency } = this.#settings;
      return this.#perlinAt(seed, amplitude, x * frequency, y * frequency, z * frequency);
    }
    this.#sampler.prepare(this.#recipe, countCoordinates(x, y, z, w), false);
    return this.#sampler.one(x, y, z, w);
  }

  /**
   * The exact derivative along each axis that is given.
   *
   * @example
   * const [alongX, alongY] = noise.gradient(0.3, 1.7);
   */
  gradient(x: number, y?: number, z?: number, w?: number): number[] {
    return this.#gradientOf(this.#recipe, x, y, z, w);
  }

  /**
   * A flow with no sources or sinks: two numbers for two coordinates, and otherwise three. A fourth
   * coordinate is time.
   *
   * @example
   * const [vx, vy, vz] = noise.curl(x, y, z, time);
   */
  curl(x: number, y: number, z?: number, w?: number): number[] {
    if (y === undefined)
      throw new InputError(["y"], "is missing. A curl needs 2 to 4 coordinates.");
    if (z === undefined) {
      const [alongX, alongY] = this.gradient(x, y, z, w);
      return [alongY, -alongX];
    }
    const [a, b, c] = this.#fields().map((recipe) => this.#gradientOf(recipe, x, y, z, w));
    return [Math.fround(c[1] - b[2]), Math.fround(a[2] - c[0]), Math.fround(b[0] - a[1])];
  }

  /**
   * The value at each point of a flat list.
   *
   * @example
   * noise.fill(geometry.attributes.position.array, { out: heights });
   */
  fill(points: ArrayLike<number>, options: FillOptions = {}): Float32Array {
    const { dimensions, ...wanted } = parse(fillOptions, options);
    const list = readPoints(points, dimensions);
    const outputs = outputsFor(list.length / dimensions, dimensions, wanted);
    this.#sampler.prepare(this.#recipe, dimensions, outputs.gradients !== undefined);
    this.#sampler.points(list, dimensions, outputs);
    return outputs.values;
  }

  /**
   * The value at `origin + index · step` for each point of a grid, with x changing fastest.
   *
   * @example
   * noise.grid({ size: [64, 64, 1], origin: [0, 0, time], step: 0.1 });
   */
  grid(options: GridOptions): Float32Array {
    const [grid, outputs] = readGrid(options);
    this.#sampler.prepare(this.#recipe, grid.size.length, outputs.gradients !== undefined);
    const { warp, style } = this.#settings;
    this.#sampler.grid(grid, outputs, warp === 0 && style !== "marble");
    return outputs.values;
  }

  /**
   * What `curl` gives at each point of a flat list, as a flat list.
   *
   * @example
   * noise.fillCurl(positions, { out: velocities });
   */
  fillCurl(points: ArrayLike<number>, options: CurlOptions = {}): Float32Array {
    const { dimensions, out } = parse(curlOptions, options);
    const list = readPoints(points, dimensions);
    const [count, parts] = [list.length / dimensions, Math.min(dimensions, 3)];
    checkLength(out, count * parts, "out");
    const values = new Float32Array(count);
    const [a, b, c] = (parts === 2 ? [this.#recipe] : this.#fields()).map((recipe) => {
      const gradients = new Float32Array(list.length);
      this.#sampler.prepare(recipe, dimensions, true);
      this.#sampler.points(list, dimensions, { values, gradients });
      return gradients;
    });
    const flow = out ?? new Float32Array(count * parts);
    for (let from = 0, to = 0; to < flow.length; from += dimensions, to += parts) {
      flow[to] = c ? c[from + 1] - b[from + 2] : a[from + 1];
      flow[to + 1] = c ? a[from + 2] - c[from] : -a[from];
      if (c) flow[to + 2] = b[from] - a[from + 1];
    }
    return flow;
  }

  #gradientOf(recipe: Int32Array, x: number, y?: number, z?: number, w?: number): number[] {
    const dimensions = countCoordinates(x, y, z, w);
    this.#sampler.prepare(recipe, dimensions, true);
    this.#sampler.one(x, y, z, w);
    const slopes: number[] = [];
    for (let axis = 0; axis < dimensions; axis++) slopes.push(this.#sampler.slope(axis));
    return slopes;
  }

  #fields(): Int32Array[] {
    const settings = this.#settings;
    return (this.#potential ??= [0, 1, 2].map((i) =>
      writeRecipe({ ...settings, seed: settings.seed + i * NOISE_FIELD_STEP }),
    ));
  }
}
