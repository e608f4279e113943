// What is done to a batch before and after its fractal sum.
import { FloatWide } from "../math/float-wide";
import { PI } from "../math/scalar";
import { NoiseBatch, NoiseStyle } from "./batch";
import { NOISE_FIELD_STEP } from "./curl";
import { NoiseWide } from "./lattice";
import { DoubleWide } from "./double-wide";
import { sumOctaves } from "./octaves";

/** The first three fields of a seed make its curl, and the next three its warp. */
const FIRST_WARP_FIELD = 3;

function warpedAxes(batch: NoiseBatch): i32 {
  return batch.recipe.warp == 0 ? 0 : min(batch.dimensions, 3);
}

/** p + warp · (g₁(p), g₂(p), g₃(p)). */
function warpPoints(batch: NoiseBatch): void {
  const axes = warpedAxes(batch);
  for (let index = 0; index < axes; index++) {
    const seed = batch.recipe.seed + (FIRST_WARP_FIELD + index) * NOISE_FIELD_STEP;
    sumOctaves(batch, batch.warps.at(index), seed, false);
  }
  for (let index = 0; index < axes; index++) {
    const points = batch.points.at(index);
    for (let block = 0; block < batch.blocks; block++) {
      const shift = batch.warps.at(index).blocks.at(block).value.times(batch.recipe.warp).lanes;
      const high = f64x2.promote_low_f32x4(v128.shuffle<f32>(shift, shift, 2, 3, 2, 3));
      points.setPair(block, 0, f64x2.add(points.pair(block, 0), f64x2.promote_low_f32x4(shift)));
      points.setPair(block, 1, f64x2.add(points.pair(block, 1), high));
    }
  }
}

/** The chain rule, from slopes at the warped points to slopes at the given ones. */
function unwarpSlopes(batch: NoiseBatch): void {
  for (let block = 0; block < batch.blocks; block++) {
    const sum = batch.sums.blocks.at(block);
    const rates = sum.slope.times(batch.recipe.warp);
    for (let index = 0; index < warpedAxes(batch); index++) {
      const rate = rates.x.clone();
      if (index == 1) rate.copy(rates.y);
      if (index == 2) rate.copy(rates.z);
      const warp = batch.warps.at(index).blocks.at(block);
      sum.slope = sum.slope.addScaled(warp.slope, rate);
      sum.slopeW = sum.slopeW.addScaled(warp.slopeW, rate);
    }
  }
}

/** sin(2π · turns), to 2e-7: Taylor's series, on the quarter turn either side of zero. */
function sineOfTurns(turns: FloatWide): FloatWide {
  const rest = turns.sub(turns.round());
  const x = rest
    .abs()
    .min(rest.abs().negate().plus(0.5))
    .withSignOf(rest)
    .times(2 * PI);
  const s = x.mul(x);
  const high = s
    .times(-1.0 / 39916800)
    .plus(1.0 / 362880)
    .mul(s)
    .plus(-1.0 / 5040);
  return high
    .mul(s)
    .plus(1.0 / 120)
    .mul(s)
    .plus(-1.0 / 6)
    .mul(s)
    .plus(1)
    .mul(x);
}

/** sin(2π · stripes · x + π g). */
function marble(batch: NoiseBatch): void {
  const points = batch.points.at(0);
  const stripes = batch.recipe.stripes;
  for (let block = 0; block < batch.blocks; block++) {
    const sum: NoiseWide = batch.sums.blocks.at(block);
    const across = new DoubleWide(points.pair(block, 0), points.pair(block, 1)).times(stripes);
    const turns = across.fraction().add(sum.value.times(0.5));
    sum.steepen(0, FloatWide.splat(f32(2 * stripes)));
    assign(sum, sum.scale(sineOfTurns(turns.plus(0.25)).times(PI)));
    sum.value = sineOfTurns(turns);
  }
}

/** Fills the batch's sums from its points, which it may move. The amplitude is still to come. */
export function evaluateNoise(batch: NoiseBatch): void {
  const recipe = batch.recipe;
  warpPoints(batch);
  sumOctaves(batch, batch.sums, recipe.seed, recipe.style == NoiseStyle.ridge);
  if (recipe.style == NoiseStyle.marble) marble(batch);
  if (recipe.warp != 0 && batch.gradients != 0) unwarpSlopes(batch);
}
