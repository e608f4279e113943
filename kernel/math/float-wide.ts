import { addressOf, PI, TINY, view } from "./scalar";

export const LANES = 4;

/** Four floats, one per SIMD lane. A comparison gives a mask: all bits set where it holds. */
export class FloatWide {
  constructor(public lanes: v128) {}

  static splat(value: f32): FloatWide {
    return new FloatWide(f32x4.splat(value));
  }
  static zero(): FloatWide {
    return FloatWide.splat(0);
  }
  static of(a: f32, b: f32, c: f32, d: f32): FloatWide {
    return new FloatWide(f32x4(a, b, c, d));
  }
  copy(f: FloatWide): void {
    this.lanes = f.lanes;
  }
  clone(): FloatWide {
    return new FloatWide(this.lanes);
  }
  lane(index: i32): f32 {
    return view<Span<f32>>(addressOf<FloatWide>(this)).at(index);
  }
  setLane(index: i32, value: f32): void {
    view<Span<f32>>(addressOf<FloatWide>(this)).put(index, value);
  }
  add(f: FloatWide): FloatWide {
    return new FloatWide(f32x4.add(this.lanes, f.lanes));
  }
  sub(f: FloatWide): FloatWide {
    return new FloatWide(f32x4.sub(this.lanes, f.lanes));
  }
  mul(f: FloatWide): FloatWide {
    return new FloatWide(f32x4.mul(this.lanes, f.lanes));
  }
  div(f: FloatWide): FloatWide {
    return new FloatWide(f32x4.div(this.lanes, f.lanes));
  }
  addScaled(f: FloatWide, s: FloatWide): FloatWide {
    return this.add(f.mul(s));
  }
  plus(value: f32): FloatWide {
    return this.add(FloatWide.splat(value));
  }
  times(value: f32): FloatWide {
    return this.mul(FloatWide.splat(value));
  }
  negate(): FloatWide {
    return new FloatWide(f32x4.neg(this.lanes));
  }
  abs(): FloatWide {
    return new FloatWide(f32x4.abs(this.lanes));
  }
  sqrt(): FloatWide {
    return new FloatWide(f32x4.sqrt(this.lanes));
  }
  round(): FloatWide {
    return new FloatWide(f32x4.nearest(this.lanes));
  }
  /** 1 / x for a positive x, and 0 for 0. */
  inverseOrZero(): FloatWide {
    return FloatWide.splat(1)
      .div(this)
      .where(this.above(FloatWide.splat(TINY)));
  }
  /** Keeps this value where `f` is NaN. */
  min(f: FloatWide): FloatWide {
    return new FloatWide(f32x4.pmin(this.lanes, f.lanes));
  }
  /** Keeps this value where `f` is NaN. */
  max(f: FloatWide): FloatWide {
    return new FloatWide(f32x4.pmax(this.lanes, f.lanes));
  }
  greatest(): f32 {
    const pairs = this.max(new FloatWide(v128.shuffle<f32>(this.lanes, this.lanes, 2, 3, 0, 1)));
    const all = pairs.max(new FloatWide(v128.shuffle<f32>(pairs.lanes, pairs.lanes, 1, 0, 3, 2)));
    return f32x4.extract_lane(all.lanes, 0);
  }
  sum(): f32 {
    const pairs = this.add(new FloatWide(v128.shuffle<f32>(this.lanes, this.lanes, 2, 3, 0, 1)));
    return f32x4.extract_lane(pairs.lanes, 0) + f32x4.extract_lane(pairs.lanes, 1);
  }
  /** The first lane that holds the greatest value. */
  greatestLane(): i32 {
    return ctz(FloatWide.splat(this.greatest()).atMost(this).bits()) & (LANES - 1);
  }
  least(): f32 {
    return -this.negate().greatest();
  }
  /** Brings the value within ±limit. */
  limit(limit: FloatWide): FloatWide {
    return this.min(limit).max(limit.negate());
  }
  withSignOf(f: FloatWide): FloatWide {
    return new FloatWide(v128.bitselect(f.lanes, this.lanes, f32x4.splat(-0.0)));
  }
  above(f: FloatWide): FloatWide {
    return new FloatWide(f32x4.gt(this.lanes, f.lanes));
  }
  atMost(f: FloatWide): FloatWide {
    return new FloatWide(f32x4.le(this.lanes, f.lanes));
  }
  positive(): FloatWide {
    return this.above(FloatWide.zero());
  }
  /** The value where the mask is set, and zero elsewhere. */
  where(mask: FloatWide): FloatWide {
    return new FloatWide(v128.and(this.lanes, mask.lanes));
  }
  unless(mask: FloatWide): FloatWide {
    return new FloatWide(v128.andnot(this.lanes, mask.lanes));
  }
  or(mask: FloatWide): FloatWide {
    return new FloatWide(v128.or(this.lanes, mask.lanes));
  }
  /** Of a mask: `a` where it is set, and `b` elsewhere. */
  choose(a: FloatWide, b: FloatWide): FloatWide {
    return new FloatWide(v128.bitselect(a.lanes, b.lanes, this.lanes));
  }
  /** Of a mask: one bit a lane. */
  bits(): i32 {
    return i32x4.bitmask(this.lanes);
  }
  /** The angle of the point (x, this), to 3e-7. The polynomial is Abramowitz and Stegun's 4.4.49. */
  atan2(x: FloatWide): FloatWide {
    const steep = this.abs().above(x.abs());
    const t = this.abs().min(x.abs()).div(this.abs().max(x.abs()).plus(TINY));
    const s = t.mul(t);
    const high = s.times(0.0028662257).plus(-0.0161657367).mul(s).plus(0.0429096138);
    const middle = high
      .mul(s)
      .plus(-0.07528964)
      .mul(s)
      .plus(0.1065626393)
      .mul(s)
      .plus(-0.1420889944);
    const octant = middle
      .mul(s)
      .plus(0.1999355085)
      .mul(s)
      .plus(-0.3333314528)
      .mul(s)
      .plus(1)
      .mul(t);
    const quadrant = steep.choose(octant.negate().plus(PI / 2), octant);
    return FloatWide.zero().above(x).choose(quadrant.negate().plus(PI), quadrant).withSignOf(this);
  }
}
