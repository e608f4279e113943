import { FloatWide } from "../math/float-wide";

/** Added to a whole double, it leaves the number modulo 2³² in the low word. */
export const TO_LOW_WORD: f64 = 6755399441055744;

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
