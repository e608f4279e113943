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

/** The number at an address, and the one `stride` bytes on, as doubles. */
class NoisePair {
  static at<T>(address: usize, stride: usize): v128 {
    if (sizeof<T>() == sizeof<f64>())
      return v128.load64_lane(address + stride, v128.load64_zero(address), 1);
    return f64x2.promote_low_f32x4(
      v128.load32_lane(address + stride, v128.load32_zero(address), 1),
    );
  }
}

function fillFrom<T>(batch: NoiseBatch, points: usize, count: i32): void {
  const stride = usize(batch.dimensions) * sizeof<T>();
  for (let first = 0; first < count; first += NOISE_BATCH) {
    batch.count = min(NOISE_BATCH, count - first);
    const blocks = batch.blocks;
    for (let index = 0; index < batch.dimensions; index++) {
      const coordinates = batch.points.at(index);
      let address = points + usize(first) * stride + usize(index) * sizeof<T>();
      let block = 0;
      do {
        coordinates.setPair(block, 0, NoisePair.at<T>(address, stride));
        coordinates.setPair(block, 1, NoisePair.at<T>(address + 2 * stride, stride));
        address += usize(LANES) * stride;
      } while (++block < blocks);
    }
    deliver(batch, first);
  }
}

export function noiseOfFloats(batch: NoiseBatch, points: usize, count: i32): void {
  fillFrom<f32>(batch, points, count);
}

export function noiseOfDoubles(batch: NoiseBatch, points: usize, count: i32): void {
  fillFrom<f64>(batch, points, count);
}

/** The batch's points become those of the grid from its `start`th on, with x changing fastest. */
function placeOnGrid(batch: NoiseBatch, start: i32): void {
  const across = batch.grid.at(0);
  for (let done = 0; done < batch.count;) {
    let rest = (start + done) / across.size;
    const shift = start - rest * across.size;
    const end = min(batch.count, across.size - shift);
    const xs = batch.points.at(0).values;
    for (let i = done; i < end; i++) xs.put(i, across.at(i + shift));
    for (let index = 1; index < batch.dimensions; index++) {
      const axis = batch.grid.at(index);
      const coordinate = axis.at(rest % axis.size);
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
