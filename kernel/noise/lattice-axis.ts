import { FloatWide } from "../math/float-wide";

// Odd numbers with well-mixed bits. Hashing takes the place of Perlin's table, which repeats.
export const NOISE_STRIDE_X = 0x2c1b3c6d;
export const NOISE_STRIDE_Y = 0x5bd1e995;
export const NOISE_STRIDE_Z = 0x27d4eb2f;
export const NOISE_STRIDE_W = 0x45d9f3b5;
export const NOISE_MIXER = 0x7feb352d;

/** Where four points lie along one axis: the hashes of their cells' two sides, and how far across. */
export class LatticeAxis {
  constructor(
    public near: v128,
    public far: v128,
    public offset: FloatWide,
  ) {}

  static stride(index: i32): i32 {
    if (index < 2) return index == 0 ? NOISE_STRIDE_X : NOISE_STRIDE_Y;
    return index == 2 ? NOISE_STRIDE_Z : NOISE_STRIDE_W;
  }
  /** Differs by axis, so that no two axes' hashes cancel. */
  static salt(seed: i32, index: i32): v128 {
    return i32x4.splat(rotl<i32>((seed + 1) * NOISE_MIXER, 7 * index));
  }
  /** @param strides Cells' numbers times the axis's stride. */
  static hash(salt: v128, strides: v128): v128 {
    const spread = i32x4.add(strides, salt);
    return v128.xor(spread, i32x4.shr_u(spread, 15));
  }
  static inCells(seed: i32, index: i32, cells: v128, offset: FloatWide): LatticeAxis {
    const stride = i32x4.splat(LatticeAxis.stride(index));
    const axis = new LatticeAxis(cells, cells, offset);
    axis.setSides(LatticeAxis.salt(seed, index), i32x4.mul(cells, stride), stride);
    return axis;
  }
  static of(seed: i32, index: i32, coordinate: FloatWide): LatticeAxis {
    const floor = new FloatWide(f32x4.floor(coordinate.lanes));
    const cells = i32x4.trunc_sat_f32x4_s(floor.lanes);
    return LatticeAxis.inCells(seed, index, cells, coordinate.sub(floor));
  }
  setSides(salt: v128, strides: v128, stride: v128): void {
    this.near = LatticeAxis.hash(salt, strides);
    this.far = LatticeAxis.hash(salt, i32x4.add(strides, stride));
  }
  /** 6t⁵ − 15t⁴ + 10t³, which leaves two derivatives continuous. */
  weight(): FloatWide {
    const t = this.offset;
    return t.mul(t).mul(t).mul(t.times(6).plus(-15).mul(t).plus(10));
  }
  weightSlope(): FloatWide {
    const hump = this.offset.mul(this.offset.plus(-1));
    return hump.mul(hump).times(30);
  }
}
