// Noise for many points, a batch at a time. The outputs need room for a whole number of blocks.
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf, view } from "../math/scalar";
import { NOISE_BATCH, NoiseBatch } from "./batch";
import { evaluateNoise } from "./styles";

/** Evaluates the batch, whose first point is the `first` of the outputs. */
function deliver(batch: NoiseBatch, first: i32): void {
  evaluateNoise(batch);
  const amplitude = batch.recipe.amplitude;
  const values = view<Span<FloatWide>>(batch.values + usize(first) * sizeof<f32>());
  for (let block = 0, blocks = batch.blocks; block < blocks; block++) {
    values.put(block, batch.sums.blocks.at(block).value.times(amplitude));
  }
  if (batch.gradients == 0) return;
  const gradients = view<Span<f32>>(batch.gradients);
  const dimensions = batch.dimensions;
  for (let i = 0; i < batch.count; i++) {
    const slopes = view<Span<FloatWide>>(addressOf(batch.sums.blocks.at(i >> 2).slope));
    for (let index = 0; index < dimensions; index++) {
      const slope = slopes.at(index).lane(i & (LANES - 1));
      gradients.put((first + i) * dimensions + index, slope * amplitude);
    }
  }
}

function fillFrom<T extends number>(batch: NoiseBatch, points: Span<T>, count: i32): void {
  const dimensions = batch.dimensions;
  for (let first = 0; first < count; first += NOISE_BATCH) {
    batch.count = min(NOISE_BATCH, count - first);
    for (let index = 0; index < dimensions; index++) {
      const coordinates = batch.points.at(index);
      let at = first * dimensions + index;
      for (
        let block = 0, blocks = batch.blocks;
        block < blocks;
        block++, at += LANES * dimensions
      ) {
        const high = at + 2 * dimensions;
        coordinates.setPair(block, 0, f64x2(f64(points.at(at)), f64(points.at(at + dimensions))));
        coordinates.setPair(
          block,
          1,
          f64x2(f64(points.at(high)), f64(points.at(high + dimensions))),
        );
      }
    }
    deliver(batch, first);
  }
}

export function noiseOfFloats(batch: NoiseBatch, points: usize, count: i32): void {
  fillFrom<f32>(batch, view<Span<f32>>(points), count);
}

export function noiseOfDoubles(batch: NoiseBatch, points: usize, count: i32): void {
  fillFrom<f64>(batch, view<Span<f64>>(points), count);
}

/** The batch's points become those of the grid from its `start`th on, with x changing fastest. */
function placeOnGrid(batch: NoiseBatch, start: i32): void {
  const across = batch.grid.at(0);
  const origin = across.origin;
  const step = across.step;
  for (let done = 0; done < batch.count;) {
    let rest = (start + done) / across.size;
    const shift = start - rest * across.size;
    const end = min(batch.count, across.size - shift);
    const xs = batch.points.at(0).values;
    for (let i = done; i < end; i++) xs.put(i, origin + f64(i + shift) * step);
    for (let index = 1; index < batch.dimensions; index++) {
      const axis = batch.grid.at(index);
      const coordinate = axis.origin + f64(rest % axis.size) * axis.step;
      const values = batch.points.at(index).values;
      for (let i = done; i < end; i++) values.put(i, coordinate);
      rest /= axis.size;
    }
    done = end;
  }
}

export function noiseOfGrid(batch: NoiseBatch, start: i32, count: i32): void {
  for (let first = 0; first < count; first += NOISE_BATCH) {
    batch.count = min(NOISE_BATCH, count - first);
    placeOnGrid(batch, start + first);
    deliver(batch, first);
  }
}
