import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";

/** e^−x, for x of 0 or more. */
function decay(x: FloatWide): FloatWide {
  const capped = x.min(FloatWide.splat(80));
  const halvings = capped.times(1.44269504).round();
  const r = halvings.times(0.69314718).sub(capped);
  const high = r
    .times(1.0 / 720.0)
    .plus(1.0 / 120.0)
    .mul(r)
    .plus(1.0 / 24.0)
    .mul(r)
    .plus(1.0 / 6.0);
  const series = high.mul(r).plus(0.5).mul(r).plus(1).mul(r).plus(1);
  const exponent = i32x4.shl(i32x4.trunc_sat_f32x4_s(halvings.lanes), 23);
  return new FloatWide(i32x4.sub(series.lanes, exponent));
}

/** Four particles on their way. */
export class ParticleFlight {
  constructor(
    public position: Vec3Wide,
    public velocity: Vec3Wide,
  ) {}

  /** Along the parabola. */
  fall(acceleration: Vec3Wide, time: FloatWide): void {
    const gained = acceleration.scale(time);
    this.position = this.position.addScaled(this.velocity.add(gained.times(0.5)), time);
    this.velocity = this.velocity.add(gained);
  }

  /**
   * The exact solution of v' = a − k v. With b = a − k v₀:
   *   v = v₀ + b φ₁,  p = p₀ + v₀ t + b φ₂,  φ₁ = (1 − e^−kt) / k,  φ₂ = (t − φ₁) / k.
   * For a small kt those cancel, and φ₂'s series takes their place.
   */
  drift(acceleration: Vec3Wide, drag: FloatWide, time: FloatWide): void {
    const x = drag.mul(time);
    const high = x
      .times(1.0 / 40320.0)
      .plus(-1.0 / 5040.0)
      .mul(x)
      .plus(1.0 / 720.0)
      .mul(x)
      .plus(-1.0 / 120.0);
    const series = high
      .mul(x)
      .plus(1.0 / 24.0)
      .mul(x)
      .plus(-1.0 / 6.0)
      .mul(x)
      .plus(0.5);
    const second = series.mul(time).mul(time);
    const first = time.sub(drag.mul(second));
    const isLarge = x.above(FloatWide.splat(0.5));
    if (isLarge.bits() != 0) {
      first.copy(isLarge.choose(decay(x).negate().plus(1).div(drag), first));
      second.copy(isLarge.choose(time.sub(first).div(drag), second));
    }
    this.position = this.position.addScaled(this.velocity, first).addScaled(acceleration, second);
    this.velocity = this.velocity.addScaled(acceleration.sub(this.velocity.scale(drag)), first);
  }
}
