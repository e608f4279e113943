// The fractal sum Σ αᵏ f(ωᵏ p) over a batch.
// Its hot loops test at their end: V8 lifts constants only out of a body that is sure to run.
import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { NoiseBatch, NoiseOctave, NoiseSums } from "./batch";
import { DoubleWide } from "./double-wide";
import { In1D, In2D, In3D, In4D, Lattice, NoiseWide } from "./lattice";
import { LatticeAxis } from "./lattice-axis";

/** Finds the cells of the batch's points along one axis. */
export function locate(batch: NoiseBatch, octave: NoiseOctave, seed: i32, index: i32): void {
  const frequency = octave.frequencies.at(index);
  const period = octave.periods.at(index);
  const points = batch.points.at(index);
  const salt = LatticeAxis.salt(seed, index);
  const stride = i32x4.splat(LatticeAxis.stride(index));
  const blocks = batch.blocks;
  let block = 0;
  do {
    const point = new DoubleWide(points.pair(block, 0), points.pair(block, 1)).times(frequency);
    const axis = batch.cells.at(block).axes.at(index);
    axis.offset = point.fraction();
    axis.setSides(salt, i32x4.mul(point.floor().toCells(), stride), stride);
  } while (++block < blocks);

  for (block = 0; period > 0 && block < blocks; block++) {
    const whole = new DoubleWide(points.pair(block, 0), points.pair(block, 1))
      .times(frequency)
      .floor();
    const axis = batch.cells.at(block).axes.at(index);
    axis.near = LatticeAxis.hash(salt, i32x4.mul(whole.wrap(period).toCells(), stride));
    axis.far = LatticeAxis.hash(salt, i32x4.mul(whole.plus(1).wrap(period).toCells(), stride));
  }
}

/** One octave. Its methods are inlined, which leaves a loop of its own for each constant case. */
class OctavePass {
  constructor(
    public batch: Ref<NoiseBatch>,
    public octave: Ref<NoiseOctave>,
    public sums: Ref<NoiseSums>,
    public ridged: i32,
  ) {}

  run<Space>(dimensions: i32, withSlopes: bool): void {
    const weight = FloatWide.splat(this.octave.weight);
    const rates = new Vec3Wide(this.rate(0), this.rate(1), this.rate(2));
    const rateW = this.rate(3);
    const blocks = this.batch.blocks;
    let block = 0;
    do {
      const axes = this.batch.cells.at(block).axes;
      const noise = new Lattice(
        dimensions,
        axes.at(0),
        axes.at(1),
        axes.at(2),
        axes.at(3),
      ).sample<Space>();
      if (this.ridged) noise.fold();
      const sum = this.sums.blocks.at(block);
      sum.value = sum.value.addScaled(noise.value, weight);
      if (withSlopes) {
        sum.slope = sum.slope.addProduct(noise.slope, rates);
        sum.slopeW = sum.slopeW.addScaled(noise.slopeW, rateW);
      }
    } while (++block < blocks);
  }
  rate(index: i32): FloatWide {
    return FloatWide.splat(this.octave.weight * f32(this.octave.frequencies.at(index)));
  }
  runAny(withSlopes: bool): void {
    const dimensions = this.batch.dimensions;
    if (dimensions == 1) this.run<In1D>(1, withSlopes);
    else if (dimensions == 2) this.run<In2D>(2, withSlopes);
    else if (dimensions == 3) this.run<In3D>(3, withSlopes);
    else this.run<In4D>(4, withSlopes);
  }
}

function addValues(batch: NoiseBatch, octave: NoiseOctave, sums: NoiseSums, ridged: i32): void {
  new OctavePass(batch, octave, sums, ridged).runAny(false);
}

function addSlopes(batch: NoiseBatch, octave: NoiseOctave, sums: NoiseSums, ridged: i32): void {
  new OctavePass(batch, octave, sums, ridged).runAny(true);
}

export function sumOctaves(batch: NoiseBatch, sums: NoiseSums, seed: i32, ridged: bool): void {
  for (let block = 0; block < batch.blocks; block++) sums.blocks.put(block, NoiseWide.zero());
  for (let k = 0; k < batch.recipe.octaveCount; k++) {
    const octave = batch.recipe.octaves.at(k);
    for (let index = 0; index < batch.dimensions; index++) locate(batch, octave, seed, index);
    if (batch.gradients == 0) addValues(batch, octave, sums, i32(ridged));
    else addSlopes(batch, octave, sums, i32(ridged));
  }
}
