// The fractal sum Σ αᵏ f(ωᵏ p) over a batch.
import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { NoiseBatch, NoiseOctave, NoiseSums } from "./batch";
import { Gradients } from "./gradients";
import { Lattice, LatticeAxis, NoiseWide } from "./lattice";
import { TO_LOW_WORD } from "./one-sample";

/** Four doubles, as two pairs. */
export class DoubleWide {
  constructor(
    public low: v128,
    public high: v128,
  ) {}

  plus(value: f64): DoubleWide {
    const both = f64x2.splat(value);
    return new DoubleWide(f64x2.add(this.low, both), f64x2.add(this.high, both));
  }
  times(value: f64): DoubleWide {
    const both = f64x2.splat(value);
    return new DoubleWide(f64x2.mul(this.low, both), f64x2.mul(this.high, both));
  }
  sub(d: DoubleWide): DoubleWide {
    return new DoubleWide(f64x2.sub(this.low, d.low), f64x2.sub(this.high, d.high));
  }
  floor(): DoubleWide {
    return new DoubleWide(f64x2.floor(this.low), f64x2.floor(this.high));
  }
  /** Of whole numbers. The half keeps rounding from choosing the wrong period. */
  wrap(period: f64): DoubleWide {
    return this.sub(
      this.plus(0.5)
        .times(1 / period)
        .floor()
        .times(period),
    );
  }
  /** Of whole numbers: integers, modulo 2³². */
  toCells(): v128 {
    const shifted = this.plus(TO_LOW_WORD);
    return v128.shuffle<i32>(shifted.low, shifted.high, 0, 2, 4, 6);
  }
  fraction(): FloatWide {
    const rest = this.sub(this.floor());
    const low = f32x4.demote_f64x2_zero(rest.low);
    return new FloatWide(v128.shuffle<f64>(low, f32x4.demote_f64x2_zero(rest.high), 0, 2));
  }
}

function locate(batch: NoiseBatch, octave: NoiseOctave, seed: i32, index: i32): void {
  const frequency = octave.frequencies.at(index);
  const period = octave.periods.at(index);
  const points = batch.points.at(index);
  const salt = LatticeAxis.salt(seed, index);
  const stride = i32x4.splat(LatticeAxis.stride(index));
  for (let block = 0, blocks = batch.blocks; block < blocks; block++) {
    const point = new DoubleWide(points.pair(block, 0), points.pair(block, 1)).times(frequency);
    const axis = batch.cells.at(block).axes.at(index);
    const whole = point.floor();
    axis.offset = point.fraction();
    if (period > 0) {
      axis.near = LatticeAxis.hash(salt, i32x4.mul(whole.wrap(period).toCells(), stride));
      axis.far = LatticeAxis.hash(salt, i32x4.mul(whole.plus(1).wrap(period).toCells(), stride));
    } else axis.setSides(salt, i32x4.mul(whole.toCells(), stride), stride);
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

  sample(block: i32, dimensions: i32): NoiseWide {
    const axes = this.batch.cells.at(block).axes;
    const lattice = new Lattice(dimensions, axes.at(0), axes.at(1), axes.at(2), axes.at(3));
    const none = i32x4.splat(0);
    const zero = FloatWide.zero();
    const raw = NoiseWide.zero();
    if (dimensions == 1) assign(raw, lattice.edge(none, zero, zero, zero));
    else if (dimensions == 2) assign(raw, lattice.square(none, zero, zero));
    else if (dimensions == 3) assign(raw, lattice.cube(none, zero));
    else assign(raw, lattice.tesseract());
    return raw.scale(FloatWide.splat(Gradients.scale(dimensions)));
  }
  run(dimensions: i32, withSlopes: bool): void {
    const weight = FloatWide.splat(this.octave.weight);
    for (let block = 0, blocks = this.batch.blocks; block < blocks; block++) {
      const noise = this.sample(block, dimensions);
      if (this.ridged) {
        // 1 − 2|f|, which turns each zero into a crest.
        assign(noise, noise.scale(FloatWide.splat(2).withSignOf(noise.value.negate())));
        noise.value = noise.value.plus(1);
      }
      const sum = this.sums.blocks.at(block);
      sum.value = sum.value.addScaled(noise.value, weight);
      if (!withSlopes) continue;
      const rates = new Vec3Wide(this.rate(0), this.rate(1), this.rate(2));
      sum.slope = sum.slope.addProduct(noise.slope, rates);
      sum.slopeW = sum.slopeW.addScaled(noise.slopeW, this.rate(3));
    }
  }
  rate(index: i32): FloatWide {
    return FloatWide.splat(this.octave.weight * f32(this.octave.frequencies.at(index)));
  }
  runAny(withSlopes: bool): void {
    const dimensions = this.batch.dimensions;
    if (dimensions == 1) this.run(1, withSlopes);
    else if (dimensions == 2) this.run(2, withSlopes);
    else if (dimensions == 3) this.run(3, withSlopes);
    else this.run(4, withSlopes);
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
