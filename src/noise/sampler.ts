import { EffectsKernel, WORD } from "../effects/effects-kernel.ts";
import {
  LANES,
  NOISE_AXES,
  NOISE_BATCH,
  NoiseBatchLayout as Batch,
  NoiseGridAxisLayout as GridAxis,
  NoiseRecipeLayout as Recipe,
  NoiseRectangleLayout as Rectangle,
} from "../effects/generated/layout.ts";

/** Points that pass through the kernel's memory at a time, so that it never grows. */
const CHUNK = 4096;

export interface Outputs {
  readonly values: Float32Array;
  readonly gradients: Float32Array | undefined;
}

export interface Grid {
  readonly size: readonly number[];
  readonly origin: readonly number[];
  readonly step: readonly number[];
}

/** The one kernel that every `Noise` shares, so that a noise is small and has nothing to free. */
export class Sampler {
  static #shared: Sampler | undefined;

  static get shared(): Sampler {
    return (Sampler.#shared ??= new Sampler());
  }

  readonly kernel = new EffectsKernel();
  readonly #batch = this.kernel.allocate(Batch.words);
  readonly #points = this.kernel.allocate(CHUNK * NOISE_AXES * 2);
  readonly #values = this.kernel.allocate(CHUNK);
  readonly #gradients = this.kernel.allocate(CHUNK * NOISE_AXES);
  #recipe: Int32Array | undefined;

  /** Says what the next call samples. */
  prepare(recipe: Int32Array, dimensions: number, withGradients: boolean): void {
    const { ints } = this.kernel;
    if (recipe !== this.#recipe) ints.set((this.#recipe = recipe), this.#batch + Batch.recipe.at);
    ints[this.#batch + Batch.dimensions] = dimensions;
    ints[this.#batch + Batch.values] = this.#values * WORD;
    ints[this.#batch + Batch.gradients] = withGradients ? this.#gradients * WORD : 0;
  }

  /** Replaces the prepared recipe's seed, until another recipe is prepared. */
  reseed(seed: number): void {
    this.kernel.ints[this.#batch + Batch.recipe.at + Recipe.seed] = seed;
  }

  one(x: number, y = 0, z = 0, w = 0): number {
    const { doubles, floats, exports } = this.kernel;
    const at = this.#points / 2;
    doubles[at] = x;
    doubles[at + 1] = y;
    doubles[at + 2] = z;
    doubles[at + 3] = w;
    exports.noiseOfDoubles(this.#batch * WORD, this.#points * WORD, 1);
    return floats[this.#values];
  }

  /** Of the last call to `one`. */
  slope(axis: number): number {
    return this.kernel.floats[this.#gradients + axis];
  }

  points(points: Float32Array | Float64Array, dimensions: number, outputs: Outputs): void {
    const { floats, doubles, exports } = this.kernel;
    const [memory, at, sample] =
      points instanceof Float32Array
        ? [floats, this.#points, exports.noiseOfFloats]
        : [doubles, this.#points / 2, exports.noiseOfDoubles];
    this.#inChunks(dimensions, outputs, (start, count) => {
      memory.set(points.subarray(start * dimensions, (start + count) * dimensions), at);
      sample(this.#batch * WORD, this.#points * WORD, count);
    });
  }

  /** @param isSeparable Whether the noise is a bare sum of octaves, with no warp or marble. */
  grid({ size, origin, step }: Grid, outputs: Outputs, isSeparable: boolean): void {
    const { ints, doubles, exports } = this.kernel;
    size.forEach((length, axis) => {
      const at = this.#batch + Batch.grid + axis * GridAxis.words;
      ints[at + GridAxis.size] = length;
      doubles[(at + GridAxis.origin) / 2] = origin[axis];
      doubles[(at + GridAxis.step) / 2] = step[axis];
    });
    if (isSeparable && size.length > 1 && size[0] >= LANES && !outputs.gradients) {
      return this.#byRows(size[0], outputs.values);
    }
    this.#inChunks(size.length, outputs, (start, count) =>
      exports.noiseOfGrid(this.#batch * WORD, start, count),
    );
  }

  /** The quicker way through a grid, in which rows share their work. */
  #byRows(width: number, values: Float32Array): void {
    const { ints, floats, exports } = this.kernel;
    const rectangle = this.#batch + Batch.rectangle.at;
    const height = values.length / width;
    const padded = LANES * Math.ceil(Math.min(width, NOISE_BATCH) / LANES);
    const mostRows = Math.min(NOISE_BATCH, Math.floor(CHUNK / padded));
    for (let top = 0; top < height; top += mostRows) {
      const rows = Math.min(mostRows, height - top);
      for (let left = 0; left < width; left += NOISE_BATCH) {
        const columns = Math.min(NOISE_BATCH, width - left);
        ints[rectangle + Rectangle.top] = top;
        ints[rectangle + Rectangle.left] = left;
        ints[rectangle + Rectangle.rows] = rows;
        ints[rectangle + Rectangle.columns] = columns;
        exports.noiseOfRows(this.#batch * WORD);
        const rowsInOneCopy = columns === width ? rows : 1;
        for (let row = 0; row < rows; row += rowsInOneCopy) {
          const start = this.#values + row * columns;
          values.set(
            floats.subarray(start, start + rowsInOneCopy * columns),
            (top + row) * width + left,
          );
        }
      }
    }
  }

  #inChunks(
    dimensions: number,
    { values, gradients }: Outputs,
    sample: (start: number, count: number) => void,
  ): void {
    const { floats } = this.kernel;
    for (let start = 0; start < values.length; start += CHUNK) {
      const count = Math.min(CHUNK, values.length - start);
      sample(start, count);
      values.set(floats.subarray(this.#values, this.#values + count), start);
      gradients?.set(
        floats.subarray(this.#gradients, this.#gradients + count * dimensions),
        start * dimensions,
      );
    }
  }
}
