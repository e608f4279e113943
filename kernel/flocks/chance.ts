// Random numbers with no state: each follows from the seed, a boid's id and a moment.
import { FloatWide, LANES } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";

/** The finaliser of MurmurHash3. */
function scramble(words: v128): v128 {
  const once = i32x4.mul(v128.xor(words, i32x4.shr_u(words, 16)), i32x4.splat(0x85ebca6b));
  const twice = i32x4.mul(v128.xor(once, i32x4.shr_u(once, 13)), i32x4.splat(0xc2b2ae35));
  return v128.xor(twice, i32x4.shr_u(twice, 16));
}

/** Ten of the bits, as a number from -1 to 1. */
function tenBits(words: v128, shift: i32): FloatWide {
  const bits = v128.and(i32x4.shr_u(words, shift), i32x4.splat(1023));
  return new FloatWide(f32x4.convert_i32x4_s(bits)).times(2 / 1023).plus(-1);
}

/** Four streams of random numbers. */
export class BoidDice {
  constructor(public keys: v128) {}

  /** For `first` and the three numbers after it. */
  static of(seed: u32, first: i32): BoidDice {
    const ids = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, LANES - 1));
    return new BoidDice(scramble(i32x4.add(scramble(i32x4.splat(seed)), ids)));
  }
  /** The streams, each moved on by a whole number. */
  after(moments: v128): BoidDice {
    return new BoidDice(scramble(i32x4.add(this.keys, moments)));
  }
  /** From 0 up to 1. */
  share(): FloatWide {
    return new FloatWide(f32x4.convert_i32x4_s(i32x4.shr_u(this.keys, 8))).times(1 / 16777216);
  }
  /** From -1 to 1 along each axis, and never zero. */
  vector(): Vec3Wide {
    return new Vec3Wide(tenBits(this.keys, 0), tenBits(this.keys, 10), tenBits(this.keys, 20));
  }
}
