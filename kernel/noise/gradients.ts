// Sixteen gradients for each number of dimensions, as tables of bytes that one swizzle reads.
// Each set sums to zero and favours no direction: its covariance is a multiple of the identity.
//   1 and 2: points round a circle, none on an axis
//   3: the middles of a cube's twelve edges, and a tetrahedron
//   4: a tetrahedron at right angles to each axis
import { FloatWide } from "../math/float-wide";

// The most that any choice of gradients can add up to, by dimension: dividing by it gives ±1.
export const NOISE_PEAK_1 = 62.51;
export const NOISE_PEAK_2 = 88.74;
export const NOISE_PEAK_3 = 130.6;
export const NOISE_PEAK_4 = 185.6;
/** A gradient's parts are read from the top byte of an integer. */
const TOP_BYTE: f32 = 16777216;

/** The gradients that four hashes choose, part by part. */
export class Gradients {
  constructor(
    public dimensions: i32,
    public hash: v128,
  ) {}

  /** Brings noise made of these gradients within ±1. */
  static scale(dimensions: i32): f32 {
    const low = dimensions == 1 ? NOISE_PEAK_1 : NOISE_PEAK_2;
    const high = dimensions == 3 ? NOISE_PEAK_3 : NOISE_PEAK_4;
    return f32(1 / (dimensions < 3 ? low : high)) / TOP_BYTE;
  }
  read(table: v128): FloatWide {
    // An index with its top bit set gives a zero byte.
    const index = v128.or(v128.and(this.hash, i32x4.splat(0x0f000000)), i32x4.splat(0x808080));
    return new FloatWide(f32x4.convert_i32x4_s(i8x16.swizzle(table, index)));
  }
  pick(two: v128, three: v128, four: v128): FloatWide {
    return this.read(this.dimensions < 3 ? two : this.dimensions == 3 ? three : four);
  }
  x(): FloatWide {
    return this.pick(
      i8x16(125, 106, 71, 25, -25, -71, -106, -125, -125, -106, -71, -25, 25, 71, 106, 125),
      i8x16(126, -126, 126, -126, 126, -126, 126, -126, 0, 0, 0, 0, 84, -84, 84, -84),
      i8x16(0, 0, 0, 0, 127, -127, 127, -127, 127, -127, 127, -127, 127, -127, 127, -127),
    );
  }
  y(): FloatWide {
    return this.pick(
      i8x16(25, 71, 106, 125, 125, 106, 71, 25, -25, -71, -106, -125, -125, -106, -71, -25),
      i8x16(126, 126, -126, -126, 0, 0, 0, 0, 126, -126, 126, -126, 84, 84, -84, -84),
      i8x16(127, -127, 127, -127, 0, 0, 0, 0, 127, 127, -127, -127, 127, 127, -127, -127),
    );
  }
  z(): FloatWide {
    return this.pick(
      i32x4.splat(0),
      i8x16(0, 0, 0, 0, 126, 126, -126, -126, 126, 126, -126, -126, 84, -84, -84, 84),
      i8x16(127, 127, -127, -127, 127, 127, -127, -127, 0, 0, 0, 0, 127, -127, -127, 127),
    );
  }
  w(): FloatWide {
    const none = i32x4.splat(0);
    return this.pick(
      none,
      none,
      i8x16(127, -127, -127, 127, 127, -127, -127, 127, 127, -127, -127, 127, 0, 0, 0, 0),
    );
  }
}
