// Perlin's gradient noise. `src/noise/perlin.ts` gives the same values without a kernel.
import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { Gradients } from "./gradients";

// Odd numbers with well-mixed bits. Hashing takes the place of Perlin's table, which repeats.
export const NOISE_STRIDE_X = 0x2c1b3c6d;
export const NOISE_STRIDE_Y = 0x5bd1e995;
export const NOISE_STRIDE_Z = 0x27d4eb2f;
export const NOISE_STRIDE_W = 0x45d9f3b5;
export const NOISE_MIXER = 0x7feb352d;

/** Noise at four points, with its derivative along each axis. */
export class NoiseWide {
  constructor(
    public value: FloatWide,
    public slope: Vec3Wide,
    public slopeW: FloatWide,
  ) {}

  static zero(): NoiseWide {
    return new NoiseWide(FloatWide.zero(), Vec3Wide.zero(), FloatWide.zero());
  }
  add(n: NoiseWide): NoiseWide {
    return new NoiseWide(
      this.value.add(n.value),
      this.slope.add(n.slope),
      this.slopeW.add(n.slopeW),
    );
  }
  scale(s: FloatWide): NoiseWide {
    return new NoiseWide(this.value.mul(s), this.slope.scale(s), this.slopeW.mul(s));
  }
  /** From this side of a cell to the `far` one, along the axis whose number is `index`. */
  blend(far: NoiseWide, axis: LatticeAxis, index: i32): NoiseWide {
    const weight = axis.weight();
    const rise = far.value.sub(this.value);
    const slope = this.slope.addScaled(far.slope.sub(this.slope), weight);
    const slopeW = this.slopeW.addScaled(far.slopeW.sub(this.slopeW), weight);
    const blended = new NoiseWide(this.value.addScaled(rise, weight), slope, slopeW);
    blended.steepen(index, rise.mul(axis.weightSlope()));
    return blended;
  }
  steepen(index: i32, by: FloatWide): void {
    if (index == 0) this.slope.x = this.slope.x.add(by);
    else if (index == 1) this.slope.y = this.slope.y.add(by);
    else if (index == 2) this.slope.z = this.slope.z.add(by);
    else this.slopeW = this.slopeW.add(by);
  }
}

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

/** The cells around four points. With constant `dimensions`, all that is not used compiles away. */
export class Lattice {
  constructor(
    public dimensions: i32,
    public x: LatticeAxis,
    public y: LatticeAxis,
    public z: LatticeAxis,
    public w: LatticeAxis,
  ) {}

  /** The plane through zero at a corner, at an offset from that corner. */
  corner(hash: v128, x: FloatWide, y: FloatWide, z: FloatWide, w: FloatWide): NoiseWide {
    const gradients = new Gradients(this.dimensions, i32x4.mul(hash, i32x4.splat(NOISE_MIXER)));
    const slope = new Vec3Wide(gradients.x(), gradients.y(), gradients.z());
    const plane = new NoiseWide(slope.x.mul(x), slope, gradients.w());
    if (this.dimensions > 1) plane.value = plane.value.addScaled(slope.y, y);
    if (this.dimensions > 2) plane.value = plane.value.addScaled(slope.z, z);
    if (this.dimensions > 3) plane.value = plane.value.addScaled(plane.slopeW, w);
    return plane;
  }
  edge(hash: v128, y: FloatWide, z: FloatWide, w: FloatWide): NoiseWide {
    const x = this.x;
    const near = this.corner(v128.xor(hash, x.near), x.offset, y, z, w);
    return near.blend(this.corner(v128.xor(hash, x.far), x.offset.plus(-1), y, z, w), x, 0);
  }
  square(hash: v128, z: FloatWide, w: FloatWide): NoiseWide {
    const y = this.y;
    const near = this.edge(v128.xor(hash, y.near), y.offset, z, w);
    return near.blend(this.edge(v128.xor(hash, y.far), y.offset.plus(-1), z, w), y, 1);
  }
  cube(hash: v128, w: FloatWide): NoiseWide {
    const z = this.z;
    const near = this.square(v128.xor(hash, z.near), z.offset, w);
    return near.blend(this.square(v128.xor(hash, z.far), z.offset.plus(-1), w), z, 2);
  }
  tesseract(): NoiseWide {
    const w = this.w;
    return this.cube(w.near, w.offset).blend(this.cube(w.far, w.offset.plus(-1)), w, 3);
  }
}

/** Noise within ±1 and its gradient, at four points. Any integer is a seed. */
export function perlinWide(seed: i32, point: Vec3Wide): NoiseWide {
  const x = LatticeAxis.of(seed, 0, point.x);
  const y = LatticeAxis.of(seed, 1, point.y);
  const z = LatticeAxis.of(seed, 2, point.z);
  const raw = new Lattice(3, x, y, z, z).cube(i32x4.splat(0), FloatWide.zero());
  return raw.scale(FloatWide.splat(Gradients.scale(3)));
}
